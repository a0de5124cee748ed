proofgate_module(gate USES signing PACKAGES tomlplusplus)
include(rules/embedded.cmake OPTIONAL)
