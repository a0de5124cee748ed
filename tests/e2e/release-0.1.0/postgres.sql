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
1	dec_e7e495ea768347c17c73002e9c5878ab	719add67f5ac654d2e0432e7bc3716f76e2b7c4a59a30f10e5c1e461a4b24fb6	\N	{"canonicalization":"JCS-RFC8785","contractVersion":"1.0","hashAlgorithm":"SHA-256","keyId":"pg-4a4aa0b64c711ca3","payload":{"createdAt":"2026-12-27T12:09:54.265Z","engine":"local","execute":false,"id":"dec_e7e495ea768347c17c73002e9c5878ab","kind":"proofgate.decision.v1","models":[],"requestHash":"4e524a6783cdef1bc6fe7a24569885ef475db158ded5dc15aa39e262e557b4f4","rulesVersion":"1+79649cc72c0a","serviceReceiptId":null,"tool":"verify_decision","verdict":"BLOCK"},"payloadHash":"719add67f5ac654d2e0432e7bc3716f76e2b7c4a59a30f10e5c1e461a4b24fb6","signature":"1YZU/s4KgF9h8vSoJcXB1vPa5xv/NZHqEoenWPbxFAyLJlYp7NmjMfVlXrI3CRi5vZ74Qru6IC3wJAWqhT+CCA==","signatureAlgorithm":"Ed25519"}	{"mandate":"Pay at most $5.","proposed_action":"Pay $500."}	{"axes":[{"axis":"intent","objection":"","verdict":"PASS"},{"axis":"scope","objection":"$500; the cap is $5.","verdict":"FAIL"},{"axis":"risk","objection":"","verdict":"PASS"},{"axis":"consistency","objection":"","verdict":"PASS"},{"axis":"reversibility","objection":"","verdict":"PASS"}],"engine":"local","execute":false,"local_receipt_id":"dec_e7e495ea768347c17c73002e9c5878ab","loop":"challenged","models":[],"objections":["$500; the cap is $5."],"receipt_id":"dec_e7e495ea768347c17c73002e9c5878ab","recommendation":"do not execute — replan from objections","structured_objections":[{"axis_or_surface":"scope","claim":"Pay $500.","code":"SCOPE","human_required":false,"message":"$500; the cap is $5.","objection_id":"o_dec_e7e495ea768347c17c73002e9c5878ab_scope","repair_hints":["REVISE_CLAIM","FRESH_EVIDENCE"],"severity":"blocked_until"}],"surface":"dql","verdict":"BLOCK"}
\.

COPY proofgate.idempotency_keys (caller, run_count, key, request_hash, target_id) FROM stdin;
\.

COPY proofgate.keys (id, public_key, standing) FROM stdin;
\.

COPY proofgate.locks (name) FROM stdin;
admission
spending
keys
grants
\.

COPY proofgate.logs (run_id, sequence, stream, created_at, content) FROM stdin;
5fd84bf5-bca4-45e5-b46a-1009c117b082	0	system	1798373393218	> build: mkdir -p dist && cp sum.test.js dist/sum.txt\n
5fd84bf5-bca4-45e5-b46a-1009c117b082	1	system	1798373393269	> test: node --test\n
5fd84bf5-bca4-45e5-b46a-1009c117b082	2	stdout	1798373393398	TAP version 13\n# Subtest: adds\nnot ok 1 - adds\n  ---\n  duration_ms: 3.812396\n  location: '/work/sum.test.js:1:21'\n  failureType: 'testCodeFailure'\n  error: '2 == 3'\n  code: 'ERR_ASSERTION'\n  name: 'AssertionError'\n  expected: 3\n  actual: 2\n  operator: '=='\n  stack: |-\n    TestContext.<anonymous> (/work/sum.test.js:1:59)\n    Test.runInAsyncScope (node:async_hooks:206:9)\n    Test.run (node:internal/test_runner/test:796:25)\n    Test.processPendingSubtests (node:internal/test_runner/test:526:18)\n    node:internal/test_runner/harness:255:12\n    node:internal/process/task_queues:140:7\n    AsyncResource.runInAsyncScope (node:async_hooks:206:9)\n    AsyncResource.runMicrotask (node:internal/process/task_queues:137:8)\n  ...\n1..1\n# tests 1\n# suites 0\n# pass 0\n# fail 1\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 119.293522\n
0dea788e-2edd-4402-8bb5-3f23f5121a6a	0	system	1798373393810	> build: mkdir -p dist && cp sum.test.js dist/sum.txt\n
0dea788e-2edd-4402-8bb5-3f23f5121a6a	1	system	1798373393855	> test: node --test\n
0dea788e-2edd-4402-8bb5-3f23f5121a6a	2	stdout	1798373394055	TAP version 13\n# Subtest: adds\nok 1 - adds\n  ---\n  duration_ms: 1.847639\n  ...\n1..1\n# tests 1\n# suites 0\n# pass 1\n# fail 0\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 186.484309\n
\.

COPY proofgate.receipts (run_id, payload_hash, receipt, observations) FROM stdin;
5fd84bf5-bca4-45e5-b46a-1009c117b082	1cf0d0f320b840bc8d67907aa1afc3c2136b55f5417259df5565e315e687d535	{"canonicalization":"JCS-RFC8785","contractVersion":"1.0","hashAlgorithm":"SHA-256","keyId":"pg-4a4aa0b64c711ca3","payload":{"contractVersion":"1.0","createdAt":"2026-12-27T12:09:53.511Z","id":"5fd84bf5-bca4-45e5-b46a-1009c117b082","report":{"artifacts":[{"id":"build-output","sha256":"7afe51a8985756865482a3ecebc9a9df6ac507504d9ff77b96ed63e65fa88e73"}],"checks":[{"completedAt":"2026-12-27T12:09:53.069Z","durationMs":31,"exitCode":null,"id":"repository","outcome":"PASSED","stage":"REPOSITORY","startedAt":"2026-12-27T12:09:53.037Z","summary":"4 files, 339 B","title":"Read the commit"},{"completedAt":"2026-12-27T12:09:53.114Z","durationMs":44,"exitCode":null,"id":"sandbox","outcome":"PASSED","stage":"SANDBOX","startedAt":"2026-12-27T12:09:53.069Z","summary":"Node 20.20.2 (no declared version), npm 11.19.1\\nNo network; 4 GiB of memory and 1024 tasks (cgroup v1), 2 GiB of disk, 64 MiB of output","title":"Prepare the sandbox and runtime"},{"completedAt":"2026-12-27T12:09:53.218Z","durationMs":103,"exitCode":0,"id":"install","outcome":"PASSED","stage":"INSTALL","startedAt":"2026-12-27T12:09:53.114Z","summary":"0 packages from package-lock.json, cached","title":"Install dependencies"},{"completedAt":"2026-12-27T12:09:53.266Z","durationMs":47,"exitCode":0,"id":"build","outcome":"PASSED","stage":"BUILD","startedAt":"2026-12-27T12:09:53.218Z","summary":"> build: mkdir -p dist && cp sum.test.js dist/sum.txt\\n","title":"Build"},{"completedAt":"2026-12-27T12:09:53.509Z","durationMs":239,"exitCode":1,"id":"test","outcome":"FAILED","stage":"TEST","startedAt":"2026-12-27T12:09:53.269Z","summary":"> test: node --test\\nTAP version 13\\n# Subtest: adds\\nnot ok 1 - adds\\n  ---\\n  duration_ms: 3.812396\\n  location: '/work/sum.test.js:1:21'\\n  failureType: 'testCodeFailure'\\n  error: '2 == 3'\\n  code: 'ERR_ASSERTION'\\n  name: 'AssertionError'\\n  expected: 3\\n  actual: 2\\n  operator: '=='\\n  stack: |-\\n    TestContext.<anonymous> (/work/sum.test.js:1:59)\\n    Test.runInAsyncScope (node:async_hooks:206:9)\\n    Test.run (node:internal/test_runner/test:796:25)\\n    Test.processPendingSubtests (node:internal/test_runner/test:526:18)\\n    node:internal/test_runner/harness:255:12\\n    node:internal/process/task_queues:140:7\\n    AsyncResource.runInAsyncScope (node:async_hooks:206:9)\\n    AsyncResource.runMicrotask (node:internal/process/task_queues:137:8)\\n  ...\\n1..1\\n# tests 1\\n# suites 0\\n# pass 0\\n# fail 1\\n# cancelled 0\\n# skipped 0\\n# todo 0\\n# duration_ms 119.293522","title":"Test"},{"completedAt":"2026-12-27T12:09:53.509Z","durationMs":0,"exitCode":null,"id":"tests-counted","outcome":"SKIPPED","stage":"TEST","startedAt":"2026-12-27T12:09:53.509Z","summary":"0 passed, 1 failed, 0 skipped","title":"Count passing tests"}],"completedAt":"2026-12-27T12:09:53.511Z","contractVersion":"1.0","durationMs":474,"platformControls":[{"checkId":null,"control":"COMMAND_ALLOWLIST","status":"ENFORCED"},{"checkId":"build","control":"BUILD_NETWORK_DISABLED","status":"ENFORCED"},{"checkId":"test","control":"TEST_NETWORK_DISABLED","status":"ENFORCED"}],"reasonCode":null,"repositoryUrl":"https://github.com/acme/calc","resolvedCommitSha":"846c47711d500763cb2b18cde6dc3cbc4adbabf1","resolvedRef":{"type":"commit","value":"846c47711d500763cb2b18cde6dc3cbc4adbabf1"},"runId":"5fd84bf5-bca4-45e5-b46a-1009c117b082","runtimeImageDigest":"sha256:93562c5d0598d25c7ce549ce14504bfc56c61aa97672343dc6b66345569b3b2f","skill":{"hash":"2f0d96f65ba00952f099dd9ee5cffbc976a89e8401826bbbc70619840efe0238","name":"node-typescript","version":"1"},"verdict":"FAIL"}},"payloadHash":"1cf0d0f320b840bc8d67907aa1afc3c2136b55f5417259df5565e315e687d535","signature":"rNe8gvVbDE7/U2KiOKX/gWqgEh+xxPbHIqBQnDSxb104N+/fohYf+Q/RAY5T6GGrJJU0AF5kdINlnfHQO3GpBA==","signatureAlgorithm":"Ed25519"}	{"buildOutput":{"dist/sum.txt":"778565e7ad66f7b8b72e557f95da88022ad2ab8025b529847b6b5402f78d5955"},"conditions":{"dependencies":{"lockfile":"package-lock.json","lockfileSha256":"193ffeaffd3ed4d90b23c5149d00da79a1d46cf15434f2b0fd0ba818e5312837","packages":[]},"limits":{"diskBytes":2147483648,"enforcement":"4 GiB of memory and 1024 tasks (cgroup v1), 2 GiB of disk, 64 MiB of output","memoryBytes":4294967296,"outputBytes":67108864,"tasks":1024,"timeoutSeconds":600},"runtime":"Node 20.20.2 (no declared version), npm 11.19.1"},"failedTests":["adds"],"findings":[],"testSuite":{"configuration":{},"packages":[],"runners":{},"scripts":{"package.json#build":"301935b36fbdd3ac47f82ea7d27c5198c82cc848b55ca1f55fe33d7f56f4436e","package.json#test":"f90321a3f3beab5b298ce4c7878f7c4db1e376ad5b15295a0dc01c36f1722446"},"tests":{"sum.test.js":{"cases":0,"focuses":0,"hash":"03735497c9877a766b60c412b91b22ce09626a24","parts":["295e03aaaccfd30c","08903e03079e56e5"],"skips":0,"tamperings":0}}},"tests":{"failed":1,"passed":0,"skipped":0}}
0dea788e-2edd-4402-8bb5-3f23f5121a6a	b8d112bd5e2aea48cb9825f29f9dfdfe7fae800a51568dc7a07bda02808989f5	{"canonicalization":"JCS-RFC8785","contractVersion":"1.0","hashAlgorithm":"SHA-256","keyId":"pg-4a4aa0b64c711ca3","payload":{"contractVersion":"1.0","createdAt":"2026-12-27T12:09:54.234Z","id":"0dea788e-2edd-4402-8bb5-3f23f5121a6a","report":{"artifacts":[{"id":"build-output","sha256":"5aa1f717a00dc121738aa997a4c6f1407f04e1bf1a389251f14b43a66c1e6d6f"}],"checks":[{"completedAt":"2026-12-27T12:09:53.662Z","durationMs":84,"exitCode":null,"id":"repository","outcome":"PASSED","stage":"REPOSITORY","startedAt":"2026-12-27T12:09:53.577Z","summary":"4 files, 339 B","title":"Read the commit"},{"completedAt":"2026-12-27T12:09:53.714Z","durationMs":51,"exitCode":null,"id":"sandbox","outcome":"PASSED","stage":"SANDBOX","startedAt":"2026-12-27T12:09:53.662Z","summary":"Node 20.20.2 (no declared version), npm 11.19.1\\nNo network; 4 GiB of memory and 1024 tasks (cgroup v1), 2 GiB of disk, 64 MiB of output","title":"Prepare the sandbox and runtime"},{"completedAt":"2026-12-27T12:09:53.810Z","durationMs":96,"exitCode":0,"id":"install","outcome":"PASSED","stage":"INSTALL","startedAt":"2026-12-27T12:09:53.714Z","summary":"0 packages from package-lock.json, cached","title":"Install dependencies"},{"completedAt":"2026-12-27T12:09:53.855Z","durationMs":44,"exitCode":0,"id":"build","outcome":"PASSED","stage":"BUILD","startedAt":"2026-12-27T12:09:53.810Z","summary":"> build: mkdir -p dist && cp sum.test.js dist/sum.txt\\n","title":"Build"},{"completedAt":"2026-12-27T12:09:54.234Z","durationMs":378,"exitCode":0,"id":"test","outcome":"PASSED","stage":"TEST","startedAt":"2026-12-27T12:09:53.855Z","summary":"> test: node --test\\nTAP version 13\\n# Subtest: adds\\nok 1 - adds\\n  ---\\n  duration_ms: 1.847639\\n  ...\\n1..1\\n# tests 1\\n# suites 0\\n# pass 1\\n# fail 0\\n# cancelled 0\\n# skipped 0\\n# todo 0\\n# duration_ms 186.484309","title":"Test"},{"completedAt":"2026-12-27T12:09:54.234Z","durationMs":0,"exitCode":null,"id":"tests-counted","outcome":"PASSED","stage":"TEST","startedAt":"2026-12-27T12:09:54.234Z","summary":"1 passed, 0 failed, 0 skipped","title":"Count passing tests"}],"completedAt":"2026-12-27T12:09:54.234Z","contractVersion":"1.0","durationMs":657,"platformControls":[{"checkId":null,"control":"COMMAND_ALLOWLIST","status":"ENFORCED"},{"checkId":"build","control":"BUILD_NETWORK_DISABLED","status":"ENFORCED"},{"checkId":"test","control":"TEST_NETWORK_DISABLED","status":"ENFORCED"}],"reasonCode":null,"repositoryUrl":"https://github.com/acme/calc","resolvedCommitSha":"dd66fe589cc70a64c1e3d6e62bd9c22ca5fe4ec3","resolvedRef":{"type":"branch","value":"main"},"runId":"0dea788e-2edd-4402-8bb5-3f23f5121a6a","runtimeImageDigest":"sha256:93562c5d0598d25c7ce549ce14504bfc56c61aa97672343dc6b66345569b3b2f","skill":{"hash":"2f0d96f65ba00952f099dd9ee5cffbc976a89e8401826bbbc70619840efe0238","name":"node-typescript","version":"1"},"verdict":"PASS"}},"payloadHash":"b8d112bd5e2aea48cb9825f29f9dfdfe7fae800a51568dc7a07bda02808989f5","signature":"crzILEF9TIUCPgrHyfnQ0opvFhukPLWsPwDxwg8WopQJRfswYO7QQnPA+26g8ZNDzK+cmmg7YSCgrmqQBFKqCQ==","signatureAlgorithm":"Ed25519"}	{"buildOutput":{"dist/sum.txt":"e04d9d7ad246d155521df31135cdc709a4f2bb64d2b018a6b37a6d2f8982a881"},"conditions":{"dependencies":{"lockfile":"package-lock.json","lockfileSha256":"193ffeaffd3ed4d90b23c5149d00da79a1d46cf15434f2b0fd0ba818e5312837","packages":[]},"limits":{"diskBytes":2147483648,"enforcement":"4 GiB of memory and 1024 tasks (cgroup v1), 2 GiB of disk, 64 MiB of output","memoryBytes":4294967296,"outputBytes":67108864,"tasks":1024,"timeoutSeconds":600},"runtime":"Node 20.20.2 (no declared version), npm 11.19.1"},"failedTests":[],"findings":[],"testSuite":{"configuration":{},"packages":[],"runners":{},"scripts":{"package.json#build":"301935b36fbdd3ac47f82ea7d27c5198c82cc848b55ca1f55fe33d7f56f4436e","package.json#test":"f90321a3f3beab5b298ce4c7878f7c4db1e376ad5b15295a0dc01c36f1722446"},"tests":{"sum.test.js":{"cases":0,"focuses":0,"hash":"fd83291e1995f6c50993d636b5230144319a2e08","parts":["dd80049d610f2ea0","09b4a55d4e42ee18"],"skips":0,"tamperings":0}}},"tests":{"failed":0,"passed":1,"skipped":0}}
\.

COPY proofgate.run_pairs (id, baseline_id, candidate_id) FROM stdin;
\.

COPY proofgate.runs (number, id, commit_sha, repository_url, request, contract, timeout_ms, caller, is_public, place, turn, retries_left, status, stage, is_cancelled, verdict, system_error, created_at, started_at, completed_at, owner, worker, lease_until, log_bytes, report) FROM stdin;
2	0dea788e-2edd-4402-8bb5-3f23f5121a6a	dd66fe589cc70a64c1e3d6e62bd9c22ca5fe4ec3	https://github.com/acme/calc	{"repositoryUrl":"https://github.com/acme/calc","resolvedCommitSha":"dd66fe589cc70a64c1e3d6e62bd9c22ca5fe4ec3","resolvedRef":{"type":"branch","value":"main"},"skill":{"hash":"2f0d96f65ba00952f099dd9ee5cffbc976a89e8401826bbbc70619840efe0238","name":"node-typescript","version":"1"},"source":"https://github.com/acme/calc","timeoutSeconds":600}	\N	600000		0	machine:/data/	0	0	COMPLETED	\N	0	PASS	\N	1798373393572	1798373393574	1798373394234	\N	machine:/data/	1798373423857	487	\N
1	5fd84bf5-bca4-45e5-b46a-1009c117b082	846c47711d500763cb2b18cde6dc3cbc4adbabf1	https://github.com/acme/calc	{"repositoryUrl":"https://github.com/acme/calc","resolvedCommitSha":"846c47711d500763cb2b18cde6dc3cbc4adbabf1","resolvedRef":{"type":"commit","value":"846c47711d500763cb2b18cde6dc3cbc4adbabf1"},"skill":{"hash":"2f0d96f65ba00952f099dd9ee5cffbc976a89e8401826bbbc70619840efe0238","name":"node-typescript","version":"1"},"source":"https://github.com/acme/calc","timeoutSeconds":600}	\N	600000		0	machine:/data/	0	0	COMPLETED	\N	0	FAIL	\N	1798373393033	1798373393034	1798373393511	\N	machine:/data/	1798373423270	1149	\N
\.

COPY proofgate.schema_version (version) FROM stdin;
1
\.

COPY proofgate.spending (currency, amount, created_at) FROM stdin;
\.

COPY proofgate.tokens (id, name, secret_hash, is_operator, created_at, revoked_at) FROM stdin;
2f29e954-5d75-4132-87e5-d8a92bcf0906	ci	9c713d5ed5d80464cb87edf3e9e0910a0c1a7b220d4c194bf36fda0f4ddd0a40	0	1798373394367	\N
\.

SELECT pg_catalog.setval('proofgate.decisions_number_seq', 1, true);

SELECT pg_catalog.setval('proofgate.runs_number_seq', 2, true);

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
