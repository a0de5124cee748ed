proofgate_module(app USES proof runner javascript python go rust commands guard store)
