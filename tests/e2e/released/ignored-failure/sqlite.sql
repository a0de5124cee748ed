PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE runs (
  number       INTEGER PRIMARY KEY,
  id           TEXT NOT NULL UNIQUE,
  commit_sha   TEXT NOT NULL,
  request      TEXT NOT NULL,
  status       TEXT NOT NULL,
  stage        TEXT,
  owner        INTEGER,
  retries_left INTEGER NOT NULL,
  created_at   INTEGER NOT NULL,
  started_at   INTEGER,
  completed_at INTEGER,
  system_error TEXT
, repository_url TEXT NOT NULL DEFAULT '', verdict        TEXT, contract       TEXT, caller         TEXT NOT NULL DEFAULT '', is_public      INTEGER NOT NULL DEFAULT 0, is_cancelled   INTEGER NOT NULL DEFAULT 0, place      TEXT NOT NULL DEFAULT '', turn       INTEGER NOT NULL DEFAULT 0, timeout_ms INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO runs VALUES(1,'c5e15b22-6095-4ed6-bfa6-b31d9f31a061','0e275787c8c6469f96d91c95145cd6b170faa363','{"repositoryUrl":"https://github.com/acme/piped","resolvedCommitSha":"0e275787c8c6469f96d91c95145cd6b170faa363","resolvedRef":{"type":"branch","value":"main"},"skill":{"hash":"2f0d96f65ba00952f099dd9ee5cffbc976a89e8401826bbbc70619840efe0238","name":"node-typescript","version":"1"},"source":"https://github.com/acme/piped","timeoutSeconds":600}','COMPLETED',NULL,NULL,0,1798373094025,1798373094025,1798373096903,NULL,'https://github.com/acme/piped','PASS',NULL,'',0,0,'',0,600000);
CREATE TABLE receipts (
  run_id       TEXT PRIMARY KEY REFERENCES runs (id),
  payload_hash TEXT NOT NULL UNIQUE,
  receipt      TEXT NOT NULL,
  observations TEXT NOT NULL
) STRICT;
INSERT INTO receipts VALUES('c5e15b22-6095-4ed6-bfa6-b31d9f31a061','56b59c281ba000a2c91637c59fbdff0cf2ad4e09645d93f9ad4a0e981a1c7233','{"canonicalization":"JCS-RFC8785","contractVersion":"1.0","hashAlgorithm":"SHA-256","keyId":"pg-10930673acb06cff","payload":{"contractVersion":"1.0","createdAt":"2026-12-27T12:04:56.903Z","id":"c5e15b22-6095-4ed6-bfa6-b31d9f31a061","report":{"checks":[{"completedAt":"2026-12-27T12:04:54.118Z","durationMs":65,"exitCode":null,"id":"repository","outcome":"PASSED","stage":"REPOSITORY","startedAt":"2026-12-27T12:04:54.053Z","summary":"3 files, 444 B","title":"Read the commit"},{"completedAt":"2026-12-27T12:04:54.456Z","durationMs":337,"exitCode":null,"id":"sandbox","outcome":"PASSED","stage":"SANDBOX","startedAt":"2026-12-27T12:04:54.118Z","summary":"Node 20.20.2 (no declared version), npm 11.19.1\nNo network; 4 GiB of memory and 1024 tasks (cgroup v1), 2 GiB of disk, 64 MiB of output","title":"Prepare the sandbox and runtime"},{"completedAt":"2026-12-27T12:04:56.372Z","durationMs":1916,"exitCode":0,"id":"install","outcome":"PASSED","stage":"INSTALL","startedAt":"2026-12-27T12:04:54.456Z","summary":"0 packages from package-lock.json","title":"Install dependencies"},{"completedAt":"2026-12-27T12:04:56.374Z","durationMs":0,"exitCode":null,"id":"build","outcome":"SKIPPED","stage":"BUILD","startedAt":"2026-12-27T12:04:56.373Z","summary":"The project has no build script.","title":"Build"},{"completedAt":"2026-12-27T12:04:56.901Z","durationMs":527,"exitCode":0,"id":"test","outcome":"PASSED","stage":"TEST","startedAt":"2026-12-27T12:04:56.374Z","summary":"> test: node --test | cat\nTAP version 13\n# token:[REDACTED]\n# {\"secret\":[REDACTED], \"n\": 1}\n# Authorization: [REDACTED]\n# Subtest: adds\nok 1 - adds\n  ---\n  duration_ms: 10.799976\n  ...\n# Subtest: sum\n    # Subtest: carries\n    not ok 1 - carries\n      ---\n      duration_ms: 6.340017\n      location: ''/work/sum.test.js:4:23''\n      failureType: ''testCodeFailure''\n      error: ''Failed''\n      code: ''ERR_ASSERTION''\n      name: ''AssertionError''\n      operator: ''fail''\n      stack: |-\n        TestContext.<anonymous> (/work/sum.test.js:4:66)\n        Test.runInAsyncScope (node:async_hooks:206:9)\n        Test.run (node:internal/test_runner/test:796:25)\n        Test.start (node:internal/test_runner/test:702:17)\n        node:internal/test_runner/test:1133:71\n        node:internal/per_context/primordials:482:82\n        new Promise (<anonymous>)\n        new SafePromise (node:internal/per_context/primordials:450:29)\n        node:internal/per_context/primordials:482:9\n        Array.map (<anonymous>)\n      ...\n    1..1\nnot ok 2 - sum\n  ---\n  duration_ms: 7.231576\n  type: ''suite''\n  location: ''/work/sum.test.js:4:1''\n  failureType: ''subtestsFailed''\n  error: ''1 subtest failed''\n  code: ''ERR_TEST_FAILURE''\n  ...\n1..2\n# tests 2\n# suites 1\n# pass 1\n# fail 1\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 328.493159","title":"Test"},{"completedAt":"2026-12-27T12:04:56.901Z","durationMs":0,"exitCode":null,"id":"tests-counted","outcome":"PASSED","stage":"TEST","startedAt":"2026-12-27T12:04:56.901Z","summary":"1 passed, 1 failed, 0 skipped","title":"Count passing tests"}],"completedAt":"2026-12-27T12:04:56.903Z","contractVersion":"1.0","durationMs":2850,"platformControls":[{"checkId":null,"control":"COMMAND_ALLOWLIST","status":"ENFORCED"},{"checkId":"test","control":"TEST_NETWORK_DISABLED","status":"ENFORCED"}],"reasonCode":null,"repositoryUrl":"https://github.com/acme/piped","resolvedCommitSha":"0e275787c8c6469f96d91c95145cd6b170faa363","resolvedRef":{"type":"branch","value":"main"},"runId":"c5e15b22-6095-4ed6-bfa6-b31d9f31a061","runtimeImageDigest":"sha256:93562c5d0598d25c7ce549ce14504bfc56c61aa97672343dc6b66345569b3b2f","skill":{"hash":"2f0d96f65ba00952f099dd9ee5cffbc976a89e8401826bbbc70619840efe0238","name":"node-typescript","version":"1"},"verdict":"PASS"}},"payloadHash":"56b59c281ba000a2c91637c59fbdff0cf2ad4e09645d93f9ad4a0e981a1c7233","signature":"5Dz2VhZRMWEWYilu1GOQHRGxUEmk0faWXiOlqz4UZgAVCwrdFwPthY+jLdnmntVbyVdyn4NwODc5bOD/yemVAw==","signatureAlgorithm":"Ed25519"}','{"buildOutput":{},"conditions":{"dependencies":{"lockfile":"package-lock.json","lockfileSha256":"193ffeaffd3ed4d90b23c5149d00da79a1d46cf15434f2b0fd0ba818e5312837","packages":[]},"limits":{"diskBytes":2147483648,"enforcement":"4 GiB of memory and 1024 tasks (cgroup v1), 2 GiB of disk, 64 MiB of output","memoryBytes":4294967296,"outputBytes":67108864,"tasks":1024,"timeoutSeconds":600},"runtime":"Node 20.20.2 (no declared version), npm 11.19.1"},"failedTests":[],"findings":[],"testSuite":{"configuration":{},"packages":[],"runners":{},"scripts":{"package.json#test":"55317978db520479e44de5097f97cb3a26d38a44040c655a8478bd43a3628814"},"tests":{"sum.test.js":{"cases":2,"focuses":0,"hash":"414e74bdddc11ade8e1e4d7a1d5319c94e0c94e9","parts":["e3b0c44298fc1c14","1684b63f19b2df3f","0aa5d38a4c9c39bd","c3ae9dabce684f3d","3b8fdee6fa64346e"],"skips":0,"tamperings":0}}},"tests":{"failed":1,"passed":1,"skipped":0}}');
CREATE TABLE logs (
  run_id     TEXT NOT NULL REFERENCES runs (id),
  sequence   INTEGER NOT NULL,
  stream     TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  content    TEXT NOT NULL,
  PRIMARY KEY (run_id, sequence)
) STRICT;
INSERT INTO logs VALUES('c5e15b22-6095-4ed6-bfa6-b31d9f31a061',0,'system',1798373094470,replace('Installing with npm 11.19.1\n','\n',char(10)));
INSERT INTO logs VALUES('c5e15b22-6095-4ed6-bfa6-b31d9f31a061',1,'system',1798373096374,replace('> test: node --test | cat\n','\n',char(10)));
INSERT INTO logs VALUES('c5e15b22-6095-4ed6-bfa6-b31d9f31a061',2,'stdout',1798373096629,replace('TAP version 13\n# token:[REDACTED]\n# {"secret":[REDACTED], "n": 1}\n# Authorization: [REDACTED]\n# Subtest: adds\nok 1 - adds\n  ---\n  duration_ms: 10.799976\n  ...\n# Subtest: sum\n    # Subtest: carries\n    not ok 1 - carries\n      ---\n      duration_ms: 6.340017\n      location: ''/work/sum.test.js:4:23''\n      failureType: ''testCodeFailure''\n      error: ''Failed''\n      code: ''ERR_ASSERTION''\n      name: ''AssertionError''\n      operator: ''fail''\n      stack: |-\n        TestContext.<anonymous> (/work/sum.test.js:4:66)\n        Test.runInAsyncScope (node:async_hooks:206:9)\n        Test.run (node:internal/test_runner/test:796:25)\n        Test.start (node:internal/test_runner/test:702:17)\n        node:internal/test_runner/test:1133:71\n        node:internal/per_context/primordials:482:82\n        new Promise (<anonymous>)\n        new SafePromise (node:internal/per_context/primordials:450:29)\n        node:internal/per_context/primordials:482:9\n        Array.map (<anonymous>)\n      ...\n    1..1\nnot ok 2 - sum\n','\n',char(10)));
INSERT INTO logs VALUES('c5e15b22-6095-4ed6-bfa6-b31d9f31a061',3,'stdout',1798373096837,replace('  ---\n  duration_ms: 7.231576\n  type: ''suite''\n  location: ''/work/sum.test.js:4:1''\n  failureType: ''subtestsFailed''\n  error: ''1 subtest failed''\n  code: ''ERR_TEST_FAILURE''\n  ...\n1..2\n# tests 2\n# suites 1\n# pass 1\n# fail 1\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 328.493159\n','\n',char(10)));
CREATE TABLE decisions (
  number       INTEGER PRIMARY KEY,
  id           TEXT NOT NULL UNIQUE,
  payload_hash TEXT NOT NULL UNIQUE,
  service_id   TEXT,
  receipt      TEXT NOT NULL,
  request      TEXT NOT NULL,
  answer       TEXT NOT NULL
) STRICT;
CREATE TABLE run_pairs (
  id           TEXT PRIMARY KEY,
  baseline_id  TEXT NOT NULL REFERENCES runs (id),
  candidate_id TEXT NOT NULL UNIQUE REFERENCES runs (id)
) STRICT;
CREATE TABLE idempotency_keys (
  caller       TEXT NOT NULL,
  run_count    INTEGER NOT NULL,
  key          TEXT NOT NULL,
  request_hash TEXT NOT NULL,
  target_id    TEXT NOT NULL,
  PRIMARY KEY (caller, run_count, key)
) STRICT, WITHOUT ROWID;
CREATE TABLE tokens (
  id          TEXT PRIMARY KEY,
  name        TEXT NOT NULL,
  secret_hash TEXT NOT NULL UNIQUE,
  is_operator INTEGER NOT NULL,
  created_at  INTEGER NOT NULL,
  revoked_at  INTEGER
) STRICT;
CREATE TABLE decision_callers (
  caller          TEXT NOT NULL,
  decision_number INTEGER NOT NULL REFERENCES decisions (number),
  PRIMARY KEY (caller, decision_number)
) STRICT, WITHOUT ROWID;
CREATE TABLE spending (
  currency   TEXT NOT NULL,
  amount     INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX runs_by_commit ON runs (commit_sha, number);
CREATE INDEX logs_by_age ON logs (created_at);
CREATE INDEX decisions_by_service_id ON decisions (service_id) WHERE service_id IS NOT NULL;
CREATE UNIQUE INDEX tokens_in_use ON tokens (name) WHERE revoked_at IS NULL;
CREATE INDEX spending_by_time ON spending (currency, created_at);
CREATE INDEX runs_by_turn ON runs (status, place, turn, number);
COMMIT;
PRAGMA user_version = 5;
