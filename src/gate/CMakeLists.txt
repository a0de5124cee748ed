proofgate_module(gate USES signing shell PACKAGES tomlplusplus)
include(rules/embedded.cmake OPTIONAL)
