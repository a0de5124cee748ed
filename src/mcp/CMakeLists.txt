proofgate_module(mcp USES app)
proofgate_embed(mcp mcp_tools tools.json)
