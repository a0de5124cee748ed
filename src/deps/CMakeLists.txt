proofgate_module(deps USES sandbox PACKAGES yaml-0.1)
proofgate_embed(deps tarball_server tarball_server.cjs)
