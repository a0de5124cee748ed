proofgate_module(signing USES base)
