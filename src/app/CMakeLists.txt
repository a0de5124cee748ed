proofgate_module(app USES proof runner javascript python rust commands guard store)
