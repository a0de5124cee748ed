proofgate_module(go USES ecosystems)
proofgate_embed(go go_skill ${PROJECT_SOURCE_DIR}/skills/go.json)
proofgate_embed(go go_wrapper go.sh)
proofgate_embed(go go_compile_script compile.sh)
