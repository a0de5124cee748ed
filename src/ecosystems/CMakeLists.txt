proofgate_module(ecosystems FLAT USES supply source)
