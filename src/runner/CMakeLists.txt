proofgate_module(runner USES deps source)
proofgate_embed(runner node_skill ${PROJECT_SOURCE_DIR}/skills/node-typescript.json)
proofgate_embed(runner node_tests_skill ${PROJECT_SOURCE_DIR}/skills/node-typescript-tests.json)
