proofgate_module(evidence USES signing)
