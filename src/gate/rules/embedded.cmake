foreach(name conversation english facts german japanese shared)
  proofgate_embed(gate rules_${name} ${CMAKE_CURRENT_LIST_DIR}/vocabulary/${name}.txt)
endforeach()

file(GLOB_RECURSE rules_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/* ${PROJECT_SOURCE_DIR}/src/shell/*)
set(rules_digest ${CMAKE_BINARY_DIR}/embedded/rules_digest.cc)
add_custom_command(
  OUTPUT ${rules_digest}
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${rules_sources}" -DOUTPUT=${rules_digest} -P ${CMAKE_CURRENT_LIST_DIR}/digest.cmake
  DEPENDS ${rules_sources}
  VERBATIM)
target_sources(gate PRIVATE ${rules_digest})
set_source_files_properties(${rules_digest} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
