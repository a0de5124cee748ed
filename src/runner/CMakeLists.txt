proofgate_module(runner USES javascript)
