proofgate_module(sandbox USES evidence PACKAGES libseccomp)
