proofgate_module(javascript USES ecosystems)
proofgate_embed(javascript tarball_server packages/tarball_server.cjs)
proofgate_embed(javascript node_skill ${PROJECT_SOURCE_DIR}/skills/node-typescript.json)
proofgate_embed(javascript node_tests_skill ${PROJECT_SOURCE_DIR}/skills/node-typescript-tests.json)
