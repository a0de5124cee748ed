proofgate_module(app USES runner gate store PACKAGES tomlplusplus)
