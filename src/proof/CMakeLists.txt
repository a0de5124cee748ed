proofgate_module(proof USES results)
