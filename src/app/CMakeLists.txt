proofgate_module(app USES proof runner javascript python commands guard store)
