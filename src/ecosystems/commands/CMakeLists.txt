proofgate_module(commands USES ecosystems)
proofgate_embed(commands commands_skill ${PROJECT_SOURCE_DIR}/skills/commands.json)
