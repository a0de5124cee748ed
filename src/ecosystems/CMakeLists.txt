proofgate_module(ecosystems FLAT USES shell supply source results)
