proofgate_module(config USES base PACKAGES tomlplusplus)
