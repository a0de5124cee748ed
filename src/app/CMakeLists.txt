proofgate_module(app USES runner javascript commands guard store)
