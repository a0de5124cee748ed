# libpq gives only its header here: no symbol of it is linked, and it is loaded on first use.
proofgate_module(store USES evidence PACKAGES sqlite3 libpq)
proofgate_embed(store postgres_schema_1 postgres/schema_1.sql)
proofgate_embed(store postgres_schema_2 postgres/schema_2.sql)
proofgate_embed(store postgres_schema_3 postgres/schema_3.sql)
proofgate_embed(store postgres_schema_4 postgres/schema_4.sql)
proofgate_embed(store postgres_schema_5 postgres/schema_5.sql)
