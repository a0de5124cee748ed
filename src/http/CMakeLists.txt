proofgate_module(http USES app web_files)
foreach(part shorthands service inspection runs proofs evidence comparisons decisions)
  proofgate_embed(http openapi_${part} documents/openapi/${part}.yaml)
endforeach()
proofgate_embed(http skill_md documents/skill.md)
proofgate_embed(http llms_txt documents/llms.txt)

# Beast takes longer to compile than the rest of the module, and this way a compiler cache keeps it.
set_source_files_properties(server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
