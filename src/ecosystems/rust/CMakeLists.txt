proofgate_module(rust USES ecosystems config)
proofgate_embed(rust rust_skill ${PROJECT_SOURCE_DIR}/skills/rust.json)
