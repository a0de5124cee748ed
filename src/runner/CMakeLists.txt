proofgate_module(runner USES config ecosystems results)
