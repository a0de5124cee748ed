SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA proofgate;
CREATE TYPE proofgate.lease AS (
	run_id text,
	secret text,
	request text,
	contract text
);
CREATE FUNCTION proofgate.announce_work() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'proofgate', 'pg_temp'
    AS $$
BEGIN
  IF NEW.status = 'QUEUED' OR EXISTS (SELECT FROM run_pairs WHERE baseline_id = NEW.id) THEN
    NOTIFY proofgate_queue;
  END IF;
  RETURN NULL;
END $$;
CREATE FUNCTION proofgate.now_ms() RETURNS bigint
    LANGUAGE sql
    RETURN floor((EXTRACT(epoch FROM clock_timestamp()) * (1000)::numeric));
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE proofgate.runs (
    number bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    commit_sha text NOT NULL COLLATE pg_catalog."C",
    repository_url text NOT NULL,
    request text NOT NULL,
    contract text,
    timeout_ms bigint NOT NULL,
    caller text NOT NULL,
    is_public bigint NOT NULL,
    place text NOT NULL,
    turn bigint NOT NULL,
    retries_left bigint NOT NULL,
    status text NOT NULL,
    stage text,
    is_cancelled bigint DEFAULT 0 NOT NULL,
    verdict text,
    system_error text,
    created_at bigint NOT NULL,
    started_at bigint,
    completed_at bigint,
    owner text,
    worker text,
    lease_until bigint,
    log_bytes bigint,
    report text,
    CONSTRAINT runs_stage_check CHECK ((stage = ANY (ARRAY['REPOSITORY'::text, 'SANDBOX'::text, 'INSTALL'::text, 'BUILD'::text, 'TEST'::text, 'RECEIPT'::text])))
);
CREATE FUNCTION proofgate.is_leased(run proofgate.runs, secret text) RETURNS boolean
    LANGUAGE sql
    RETURN (((run).owner = secret) AND ((run).report IS NULL) AND ((run).lease_until > proofgate.now_ms()));
CREATE FUNCTION proofgate.lease_end(started_at bigint, timeout_ms bigint, lease_ms bigint) RETURNS bigint
    LANGUAGE sql
    RETURN LEAST((proofgate.now_ms() + COALESCE(lease_ms, (0)::bigint)), ((started_at + timeout_ms) + 600000));
CREATE FUNCTION proofgate.lease_next(queue text, holder text, lease_ms bigint) RETURNS SETOF proofgate.lease
    LANGUAGE plpgsql
    SET enable_sort TO 'off'
    AS $$
DECLARE
  next_id text;
BEGIN
  SELECT id INTO next_id FROM runs WHERE status = 'QUEUED' AND place = queue COLLATE "default" AND NOT EXISTS (
    SELECT FROM run_pairs JOIN runs AS first ON first.id = baseline_id
    WHERE candidate_id = runs.id AND first.completed_at IS NULL OFFSET 0)
  ORDER BY turn, number LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED;
  IF FOUND THEN
    RETURN QUERY SELECT * FROM lease_run(next_id, holder, lease_ms);
  END IF;
END $$;
CREATE FUNCTION proofgate.lease_run(wanted text, holder text, lease_ms bigint) RETURNS SETOF proofgate.lease
    LANGUAGE sql
    BEGIN ATOMIC
 UPDATE proofgate.runs SET status = 'RUNNING'::text, stage = 'REPOSITORY'::text, started_at = proofgate.now_ms(), owner = gen_random_uuid(), worker = "left"(lease_run.holder, 200), lease_until = proofgate.lease_end(proofgate.now_ms(), runs.timeout_ms, lease_run.lease_ms), log_bytes = 0
   WHERE (runs.id = lease_run.wanted)
   RETURNING runs.id,
     runs.owner,
     runs.request,
     runs.contract;
END;
CREATE FUNCTION proofgate.worker_claim(holder text, lease_ms bigint) RETURNS SETOF proofgate.lease
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'proofgate', 'pg_temp'
    AS $$
BEGIN
  RETURN QUERY SELECT * FROM lease_next('', session_user || ' on ' || coalesce(holder, ''), lease_ms);
END $$;
CREATE FUNCTION proofgate.worker_log(run text, secret text, records text) RETURNS bigint
    LANGUAGE plpgsql STRICT SECURITY DEFINER
    SET search_path TO 'proofgate', 'pg_temp'
    AS $$
DECLARE
  total bigint;
BEGIN
  UPDATE runs SET log_bytes = log_bytes + octet_length(records)
  WHERE id = run AND is_leased(runs, secret) RETURNING log_bytes INTO total;
  IF total <= 1 << 30 AND octet_length(records) <= 16 << 20 THEN
    INSERT INTO logs SELECT run, sequence, stream, least(written, now_ms()), content
    FROM json_to_recordset(records::json) AS given (sequence bigint, stream text, written bigint, content text)
    ON CONFLICT DO NOTHING;
  END IF;
  RETURN total;
END $$;
CREATE FUNCTION proofgate.worker_renew(run text, secret text, lease_ms bigint, new_stage text) RETURNS bigint
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'proofgate', 'pg_temp'
    AS $$
DECLARE
  cancelled bigint;
BEGIN
  UPDATE runs SET lease_until = lease_end(started_at, timeout_ms, lease_ms), stage = coalesce(new_stage, stage)
  WHERE id = run AND is_leased(runs, secret) RETURNING is_cancelled INTO cancelled;
  RETURN cancelled;
END $$;
CREATE FUNCTION proofgate.worker_report(run text, secret text, result text) RETURNS bigint
    LANGUAGE plpgsql STRICT SECURITY DEFINER
    SET search_path TO 'proofgate', 'pg_temp'
    AS $$
BEGIN
  IF octet_length(result) > 32 << 20 THEN
    RAISE 'a report may have 32 MiB at most';
  END IF;
  UPDATE runs SET report = result, stage = 'RECEIPT'
  WHERE id = run AND is_leased(runs, secret);
  IF NOT FOUND THEN
    RETURN NULL;
  END IF;
  NOTIFY proofgate_reports;
  RETURN 1;
END $$;
CREATE TABLE proofgate.decision_callers (
    caller text NOT NULL,
    decision_number bigint NOT NULL
);
CREATE TABLE proofgate.decisions (
    number bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    payload_hash text NOT NULL COLLATE pg_catalog."C",
    service_id text,
    receipt text NOT NULL,
    request text NOT NULL,
    answer text NOT NULL
);
ALTER TABLE proofgate.decisions ALTER COLUMN number ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME proofgate.decisions_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE proofgate.idempotency_keys (
    caller text NOT NULL,
    run_count bigint NOT NULL,
    key text NOT NULL,
    request_hash text NOT NULL,
    target_id text NOT NULL
);
CREATE TABLE proofgate.keys (
    id text NOT NULL,
    public_key text NOT NULL,
    standing text NOT NULL,
    CONSTRAINT keys_standing_check CHECK ((standing = ANY (ARRAY['signing'::text, 'former'::text, 'accepted'::text, 'withdrawn'::text])))
);
CREATE TABLE proofgate.locks (
    name text NOT NULL
);
CREATE TABLE proofgate.logs (
    run_id text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    stream text NOT NULL,
    created_at bigint NOT NULL,
    content text NOT NULL,
    CONSTRAINT logs_created_at_check CHECK ((created_at >= 0)),
    CONSTRAINT logs_sequence_check CHECK (((sequence >= 0) AND (sequence <= '4294967295'::bigint))),
    CONSTRAINT logs_stream_check CHECK ((stream = ANY (ARRAY['stdout'::text, 'stderr'::text, 'system'::text])))
);
CREATE TABLE proofgate.receipts (
    run_id text NOT NULL COLLATE pg_catalog."C",
    payload_hash text NOT NULL COLLATE pg_catalog."C",
    receipt text NOT NULL,
    observations text NOT NULL
);
CREATE TABLE proofgate.run_pairs (
    id text NOT NULL,
    baseline_id text NOT NULL COLLATE pg_catalog."C",
    candidate_id text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE proofgate.runs ALTER COLUMN number ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME proofgate.runs_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE proofgate.schema_version (
    version bigint
);
CREATE TABLE proofgate.spending (
    currency text NOT NULL,
    amount bigint NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE proofgate.tokens (
    id text NOT NULL,
    name text NOT NULL,
    secret_hash text NOT NULL,
    is_operator bigint NOT NULL,
    created_at bigint NOT NULL,
    revoked_at bigint
);
COPY proofgate.decision_callers (caller, decision_number) FROM stdin;
\.
COPY proofgate.decisions (number, id, payload_hash, service_id, receipt, request, answer) FROM stdin;
\.
COPY proofgate.idempotency_keys (caller, run_count, key, request_hash, target_id) FROM stdin;
\.
COPY proofgate.keys (id, public_key, standing) FROM stdin;
pg-10930673acb06cff	-----BEGIN PUBLIC KEY-----\nMCowBQYDK2VwAyEAR2d1OA+g+LiapP2tZYQTJcZM8OpyUGxKaMagJ8sXrlI=\n-----END PUBLIC KEY-----\n	signing
\.
COPY proofgate.locks (name) FROM stdin;
admission
spending
keys
grants
\.
COPY proofgate.logs (run_id, sequence, stream, created_at, content) FROM stdin;
c5e15b22-6095-4ed6-bfa6-b31d9f31a061	0	system	1798373094470	Installing with npm 11.19.1\n
c5e15b22-6095-4ed6-bfa6-b31d9f31a061	1	system	1798373096374	> test: node --test | cat\n
c5e15b22-6095-4ed6-bfa6-b31d9f31a061	2	stdout	1798373096629	TAP version 13\n# token:[REDACTED]\n# {"secret":[REDACTED], "n": 1}\n# Authorization: [REDACTED]\n# Subtest: adds\nok 1 - adds\n  ---\n  duration_ms: 10.799976\n  ...\n# Subtest: sum\n    # Subtest: carries\n    not ok 1 - carries\n      ---\n      duration_ms: 6.340017\n      location: '/work/sum.test.js:4:23'\n      failureType: 'testCodeFailure'\n      error: 'Failed'\n      code: 'ERR_ASSERTION'\n      name: 'AssertionError'\n      operator: 'fail'\n      stack: |-\n        TestContext.<anonymous> (/work/sum.test.js:4:66)\n        Test.runInAsyncScope (node:async_hooks:206:9)\n        Test.run (node:internal/test_runner/test:796:25)\n        Test.start (node:internal/test_runner/test:702:17)\n        node:internal/test_runner/test:1133:71\n        node:internal/per_context/primordials:482:82\n        new Promise (<anonymous>)\n        new SafePromise (node:internal/per_context/primordials:450:29)\n        node:internal/per_context/primordials:482:9\n        Array.map (<anonymous>)\n      ...\n    1..1\nnot ok 2 - sum\n
c5e15b22-6095-4ed6-bfa6-b31d9f31a061	3	stdout	1798373096837	  ---\n  duration_ms: 7.231576\n  type: 'suite'\n  location: '/work/sum.test.js:4:1'\n  failureType: 'subtestsFailed'\n  error: '1 subtest failed'\n  code: 'ERR_TEST_FAILURE'\n  ...\n1..2\n# tests 2\n# suites 1\n# pass 1\n# fail 1\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 328.493159\n
\.
COPY proofgate.receipts (run_id, payload_hash, receipt, observations) FROM stdin;
c5e15b22-6095-4ed6-bfa6-b31d9f31a061	56b59c281ba000a2c91637c59fbdff0cf2ad4e09645d93f9ad4a0e981a1c7233	{"canonicalization":"JCS-RFC8785","contractVersion":"1.0","hashAlgorithm":"SHA-256","keyId":"pg-10930673acb06cff","payload":{"contractVersion":"1.0","createdAt":"2026-12-27T12:04:56.903Z","id":"c5e15b22-6095-4ed6-bfa6-b31d9f31a061","report":{"checks":[{"completedAt":"2026-12-27T12:04:54.118Z","durationMs":65,"exitCode":null,"id":"repository","outcome":"PASSED","stage":"REPOSITORY","startedAt":"2026-12-27T12:04:54.053Z","summary":"3 files, 444 B","title":"Read the commit"},{"completedAt":"2026-12-27T12:04:54.456Z","durationMs":337,"exitCode":null,"id":"sandbox","outcome":"PASSED","stage":"SANDBOX","startedAt":"2026-12-27T12:04:54.118Z","summary":"Node 20.20.2 (no declared version), npm 11.19.1\\nNo network; 4 GiB of memory and 1024 tasks (cgroup v1), 2 GiB of disk, 64 MiB of output","title":"Prepare the sandbox and runtime"},{"completedAt":"2026-12-27T12:04:56.372Z","durationMs":1916,"exitCode":0,"id":"install","outcome":"PASSED","stage":"INSTALL","startedAt":"2026-12-27T12:04:54.456Z","summary":"0 packages from package-lock.json","title":"Install dependencies"},{"completedAt":"2026-12-27T12:04:56.374Z","durationMs":0,"exitCode":null,"id":"build","outcome":"SKIPPED","stage":"BUILD","startedAt":"2026-12-27T12:04:56.373Z","summary":"The project has no build script.","title":"Build"},{"completedAt":"2026-12-27T12:04:56.901Z","durationMs":527,"exitCode":0,"id":"test","outcome":"PASSED","stage":"TEST","startedAt":"2026-12-27T12:04:56.374Z","summary":"> test: node --test | cat\\nTAP version 13\\n# token:[REDACTED]\\n# {\\"secret\\":[REDACTED], \\"n\\": 1}\\n# Authorization: [REDACTED]\\n# Subtest: adds\\nok 1 - adds\\n  ---\\n  duration_ms: 10.799976\\n  ...\\n# Subtest: sum\\n    # Subtest: carries\\n    not ok 1 - carries\\n      ---\\n      duration_ms: 6.340017\\n      location: '/work/sum.test.js:4:23'\\n      failureType: 'testCodeFailure'\\n      error: 'Failed'\\n      code: 'ERR_ASSERTION'\\n      name: 'AssertionError'\\n      operator: 'fail'\\n      stack: |-\\n        TestContext.<anonymous> (/work/sum.test.js:4:66)\\n        Test.runInAsyncScope (node:async_hooks:206:9)\\n        Test.run (node:internal/test_runner/test:796:25)\\n        Test.start (node:internal/test_runner/test:702:17)\\n        node:internal/test_runner/test:1133:71\\n        node:internal/per_context/primordials:482:82\\n        new Promise (<anonymous>)\\n        new SafePromise (node:internal/per_context/primordials:450:29)\\n        node:internal/per_context/primordials:482:9\\n        Array.map (<anonymous>)\\n      ...\\n    1..1\\nnot ok 2 - sum\\n  ---\\n  duration_ms: 7.231576\\n  type: 'suite'\\n  location: '/work/sum.test.js:4:1'\\n  failureType: 'subtestsFailed'\\n  error: '1 subtest failed'\\n  code: 'ERR_TEST_FAILURE'\\n  ...\\n1..2\\n# tests 2\\n# suites 1\\n# pass 1\\n# fail 1\\n# cancelled 0\\n# skipped 0\\n# todo 0\\n# duration_ms 328.493159","title":"Test"},{"completedAt":"2026-12-27T12:04:56.901Z","durationMs":0,"exitCode":null,"id":"tests-counted","outcome":"PASSED","stage":"TEST","startedAt":"2026-12-27T12:04:56.901Z","summary":"1 passed, 1 failed, 0 skipped","title":"Count passing tests"}],"completedAt":"2026-12-27T12:04:56.903Z","contractVersion":"1.0","durationMs":2850,"platformControls":[{"checkId":null,"control":"COMMAND_ALLOWLIST","status":"ENFORCED"},{"checkId":"test","control":"TEST_NETWORK_DISABLED","status":"ENFORCED"}],"reasonCode":null,"repositoryUrl":"https://github.com/acme/piped","resolvedCommitSha":"0e275787c8c6469f96d91c95145cd6b170faa363","resolvedRef":{"type":"branch","value":"main"},"runId":"c5e15b22-6095-4ed6-bfa6-b31d9f31a061","runtimeImageDigest":"sha256:93562c5d0598d25c7ce549ce14504bfc56c61aa97672343dc6b66345569b3b2f","skill":{"hash":"2f0d96f65ba00952f099dd9ee5cffbc976a89e8401826bbbc70619840efe0238","name":"node-typescript","version":"1"},"verdict":"PASS"}},"payloadHash":"56b59c281ba000a2c91637c59fbdff0cf2ad4e09645d93f9ad4a0e981a1c7233","signature":"5Dz2VhZRMWEWYilu1GOQHRGxUEmk0faWXiOlqz4UZgAVCwrdFwPthY+jLdnmntVbyVdyn4NwODc5bOD/yemVAw==","signatureAlgorithm":"Ed25519"}	{"buildOutput":{},"conditions":{"dependencies":{"lockfile":"package-lock.json","lockfileSha256":"193ffeaffd3ed4d90b23c5149d00da79a1d46cf15434f2b0fd0ba818e5312837","packages":[]},"limits":{"diskBytes":2147483648,"enforcement":"4 GiB of memory and 1024 tasks (cgroup v1), 2 GiB of disk, 64 MiB of output","memoryBytes":4294967296,"outputBytes":67108864,"tasks":1024,"timeoutSeconds":600},"runtime":"Node 20.20.2 (no declared version), npm 11.19.1"},"failedTests":[],"findings":[],"testSuite":{"configuration":{},"packages":[],"runners":{},"scripts":{"package.json#test":"55317978db520479e44de5097f97cb3a26d38a44040c655a8478bd43a3628814"},"tests":{"sum.test.js":{"cases":2,"focuses":0,"hash":"414e74bdddc11ade8e1e4d7a1d5319c94e0c94e9","parts":["e3b0c44298fc1c14","1684b63f19b2df3f","0aa5d38a4c9c39bd","c3ae9dabce684f3d","3b8fdee6fa64346e"],"skips":0,"tamperings":0}}},"tests":{"failed":1,"passed":1,"skipped":0}}
\.
COPY proofgate.run_pairs (id, baseline_id, candidate_id) FROM stdin;
\.
COPY proofgate.runs (number, id, commit_sha, repository_url, request, contract, timeout_ms, caller, is_public, place, turn, retries_left, status, stage, is_cancelled, verdict, system_error, created_at, started_at, completed_at, owner, worker, lease_until, log_bytes, report) FROM stdin;
1	c5e15b22-6095-4ed6-bfa6-b31d9f31a061	0e275787c8c6469f96d91c95145cd6b170faa363	https://github.com/acme/piped	{"repositoryUrl":"https://github.com/acme/piped","resolvedCommitSha":"0e275787c8c6469f96d91c95145cd6b170faa363","resolvedRef":{"type":"branch","value":"main"},"skill":{"hash":"2f0d96f65ba00952f099dd9ee5cffbc976a89e8401826bbbc70619840efe0238","name":"node-typescript","version":"1"},"source":"https://github.com/acme/piped","timeoutSeconds":600}	\N	600000		0		0	0	COMPLETED	\N	0	PASS	\N	1798373094025	1798373094025	1798373096903	\N	\N	\N	\N	\N
\.
COPY proofgate.schema_version (version) FROM stdin;
1
\.
COPY proofgate.spending (currency, amount, created_at) FROM stdin;
\.
COPY proofgate.tokens (id, name, secret_hash, is_operator, created_at, revoked_at) FROM stdin;
\.
SELECT pg_catalog.setval('proofgate.decisions_number_seq', 1, false);
SELECT pg_catalog.setval('proofgate.runs_number_seq', 1, true);
ALTER TABLE ONLY proofgate.decision_callers
    ADD CONSTRAINT decision_callers_pkey PRIMARY KEY (caller, decision_number);
ALTER TABLE ONLY proofgate.decisions
    ADD CONSTRAINT decisions_id_key UNIQUE (id);
ALTER TABLE ONLY proofgate.decisions
    ADD CONSTRAINT decisions_payload_hash_key UNIQUE (payload_hash);
ALTER TABLE ONLY proofgate.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (number);
ALTER TABLE ONLY proofgate.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (caller, run_count, key);
ALTER TABLE ONLY proofgate.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY proofgate.locks
    ADD CONSTRAINT locks_pkey PRIMARY KEY (name);
ALTER TABLE ONLY proofgate.logs
    ADD CONSTRAINT logs_pkey PRIMARY KEY (run_id, sequence);
ALTER TABLE ONLY proofgate.receipts
    ADD CONSTRAINT receipts_payload_hash_key UNIQUE (payload_hash);
ALTER TABLE ONLY proofgate.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY proofgate.run_pairs
    ADD CONSTRAINT run_pairs_candidate_id_key UNIQUE (candidate_id);
ALTER TABLE ONLY proofgate.run_pairs
    ADD CONSTRAINT run_pairs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY proofgate.runs
    ADD CONSTRAINT runs_id_key UNIQUE (id);
ALTER TABLE ONLY proofgate.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (number);
ALTER TABLE ONLY proofgate.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY proofgate.tokens
    ADD CONSTRAINT tokens_secret_hash_key UNIQUE (secret_hash);
CREATE INDEX decisions_by_service_id ON proofgate.decisions USING btree (service_id) WHERE (service_id IS NOT NULL);
CREATE INDEX logs_by_age ON proofgate.logs USING btree (created_at);
CREATE UNIQUE INDEX one_key_signs ON proofgate.keys USING btree (standing) WHERE (standing = 'signing'::text);
CREATE INDEX run_pairs_by_baseline ON proofgate.run_pairs USING btree (baseline_id);
CREATE INDEX runs_by_commit ON proofgate.runs USING btree (commit_sha, number);
CREATE INDEX runs_by_turn ON proofgate.runs USING btree (status, place, turn, number);
CREATE INDEX runs_to_settle ON proofgate.runs USING btree (number) WHERE (report IS NOT NULL);
CREATE INDEX spending_by_time ON proofgate.spending USING btree (currency, created_at);
CREATE UNIQUE INDEX tokens_in_use ON proofgate.tokens USING btree (name) WHERE (revoked_at IS NULL);
CREATE TRIGGER announce_work AFTER INSERT OR UPDATE OF status ON proofgate.runs FOR EACH ROW WHEN (((new.status <> 'RUNNING'::text) AND (new.place = ''::text))) EXECUTE FUNCTION proofgate.announce_work();
ALTER TABLE ONLY proofgate.decision_callers
    ADD CONSTRAINT decision_callers_decision_number_fkey FOREIGN KEY (decision_number) REFERENCES proofgate.decisions(number);
ALTER TABLE ONLY proofgate.logs
    ADD CONSTRAINT logs_run_id_fkey FOREIGN KEY (run_id) REFERENCES proofgate.runs(id);
ALTER TABLE ONLY proofgate.receipts
    ADD CONSTRAINT receipts_run_id_fkey FOREIGN KEY (run_id) REFERENCES proofgate.runs(id);
ALTER TABLE ONLY proofgate.run_pairs
    ADD CONSTRAINT run_pairs_baseline_id_fkey FOREIGN KEY (baseline_id) REFERENCES proofgate.runs(id);
ALTER TABLE ONLY proofgate.run_pairs
    ADD CONSTRAINT run_pairs_candidate_id_fkey FOREIGN KEY (candidate_id) REFERENCES proofgate.runs(id);
REVOKE ALL ON FUNCTION proofgate.announce_work() FROM PUBLIC;
REVOKE ALL ON FUNCTION proofgate.now_ms() FROM PUBLIC;
REVOKE ALL ON FUNCTION proofgate.is_leased(run proofgate.runs, secret text) FROM PUBLIC;
REVOKE ALL ON FUNCTION proofgate.lease_end(started_at bigint, timeout_ms bigint, lease_ms bigint) FROM PUBLIC;
REVOKE ALL ON FUNCTION proofgate.lease_next(queue text, holder text, lease_ms bigint) FROM PUBLIC;
REVOKE ALL ON FUNCTION proofgate.lease_run(wanted text, holder text, lease_ms bigint) FROM PUBLIC;
REVOKE ALL ON FUNCTION proofgate.worker_claim(holder text, lease_ms bigint) FROM PUBLIC;
REVOKE ALL ON FUNCTION proofgate.worker_log(run text, secret text, records text) FROM PUBLIC;
REVOKE ALL ON FUNCTION proofgate.worker_renew(run text, secret text, lease_ms bigint, new_stage text) FROM PUBLIC;
REVOKE ALL ON FUNCTION proofgate.worker_report(run text, secret text, result text) FROM PUBLIC;
