proofgate_module(deps USES sandbox)
proofgate_embed(deps tarball_server tarball_server.cjs)
