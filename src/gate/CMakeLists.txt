proofgate_module(gate USES signing)
include(rules/embedded.cmake OPTIONAL)
