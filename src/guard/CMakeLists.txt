proofgate_module(guard USES gate source)
