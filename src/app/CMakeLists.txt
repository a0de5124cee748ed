proofgate_module(app USES proof runner javascript commands guard store)
