proofgate_module(cli USES app http mcp hooks)

add_executable(proofgate main.cpp)
target_link_libraries(proofgate PRIVATE cli)
set_target_properties(proofgate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
