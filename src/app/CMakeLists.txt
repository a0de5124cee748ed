proofgate_module(app USES runner javascript commands gate store)
