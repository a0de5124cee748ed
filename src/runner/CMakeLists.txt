proofgate_module(runner USES config ecosystems results)
proofgate_embed(runner checkout_script checkout.sh)
proofgate_embed(runner graft_script graft.sh)
