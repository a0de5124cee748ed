proofgate_module(source USES evidence)
