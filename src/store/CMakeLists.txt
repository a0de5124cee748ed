proofgate_module(store USES evidence PACKAGES sqlite3)
