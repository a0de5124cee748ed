# expat gives only its header here, and is loaded on first use.
proofgate_module(results USES evidence PACKAGES expat)
