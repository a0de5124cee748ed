proofgate_module(hooks USES app)
