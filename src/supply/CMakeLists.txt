proofgate_module(supply USES sandbox source)
