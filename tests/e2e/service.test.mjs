import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Proofgate, eventually, shared } from "./support/proofgate.mjs";
import { commit, git, project, repository, testedProject } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { Service, assertError, mainBranch, parseEvents, unknownCommit } from "./support/service.mjs";
import { assertSigned } from "./support/signatures.mjs";

const proofgate = new Proofgate();
const url = (name) => `https://github.com/acme/${name}`;
const publish = (name, files) => repository(files, join(proofgate.mirror, "acme", name));
const vectors = shared("vectors/proofrunner");
let service, widget, passing, passed, failed;

before(async () => {
  service = await Service.start(proofgate);
  widget = publish("widget", testedProject());
  passing = await service.requestFor(url("widget"), { public: true });
  passed = await service.ended(await service.start(passing));
  commit(widget, testedProject({ passes: false }));
  failed = await service.ended(await service.start(await service.requestFor(url("widget"))));
});
after(() => service.stop());

const keyOf = async (receipt) => (await service.get(`/api/receipt-keys/${receipt.keyId}`)).body.publicKey;
const bundleOf = async (id) => (await service.get(`/api/receipts/${id}/bundle`)).bytes;

function unpack(bundle) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "bundle.zip"), bundle);
  for (const [program, ...args] of [["unzip", "-t", "bundle.zip"], ["unzip", "bundle.zip"], ["sha256sum", "-c", "checksums.txt"]]) {
    execFileSync(program, args, { cwd });
  }
  return (path) => readFileSync(join(cwd, path), "utf8");
}

test("a commit goes from inspection to a receipt whose signature Node accepts", async () => {
  assert.deepEqual([passed.status, passed.verdict, failed.verdict], ["COMPLETED", "PASS", "FAIL"]);
  assert.equal(passed.report.resolvedCommitSha, git(widget, "rev-parse", "main~1"));
  const { body: receipt } = await service.get(passed.links.receipt);
  assert.deepEqual(receipt.payload.report, passed.report);
  assert.equal(passed.completedAt, passed.report.completedAt);
  assertSigned(receipt.payload, receipt.payloadHash, receipt.signature, await keyOf(receipt));
  assert.equal((await service.post("/api/receipts/verify", receipt)).body.valid, true);

  receipt.payload.report.resolvedCommitSha = failed.report.resolvedCommitSha;
  assert.equal((await service.post("/api/receipts/verify", receipt)).body.reason, "PAYLOAD_HASH_MISMATCH");
  assert.deepEqual((await service.get(`/api/runs/${failed.id}/findings`)).body.tests, { passed: 0, failed: 1, skipped: 0 });
});

test("a bundle is the same on each download and after a key rotation, and other tools accept it", async () => {
  const bundle = await bundleOf(passed.id);
  await proofgate.run(["keys", "rotate"]);
  assert.deepEqual(await bundleOf(passed.id), bundle);
  const read = unpack(bundle);
  const seal = JSON.parse(read("bundle-manifest.sig"));
  assertSigned(JSON.parse(read("bundle-manifest.json")), seal.manifestHash, seal.signature, await keyOf(seal));
  assert.match(read("logs/raw.ndjson"), /adds/);
  assert.equal((await service.post("/api/evidence-bundles/verify", bundle)).body.bundleId, seal.manifestHash);
  assert.equal((await service.post("/api/evidence-bundles/verify", bundle.subarray(1))).body.valid, false);

  const { omissions } = JSON.parse(unpack(await bundleOf(failed.id))("bundle-manifest.json"));
  assert.equal(omissions[0].reason, "RAW_LOG_UNAVAILABLE");
});

test("every receipt and bundle vector gets its expected answer", vectors, async () => {
  await proofgate.run(["keys", "trust", `test-key-a=${join(vectors.file, "keys/test-key-a.public.pem")}`]);
  for (const { file, kind, ...expected } of JSON.parse(readFileSync(join(vectors.file, "expected.json")))) {
    const path = kind === "bundle" ? "/api/evidence-bundles/verify" : "/api/receipts/verify";
    const { body } = await service.post(path, readFileSync(join(vectors.file, file)));
    assert.deepEqual(body, { contractVersion: "1.0", ...expected }, file);
  }
});

test("a ref is looked up by its type, and only a GitHub URL names code", async () => {
  git(widget, "tag", "v1", "main~1");
  const inspect = async (type, value, repositoryUrl = url("widget")) => service.post("/api/inspect", { repositoryUrl, ref: { type, value } });
  assert.equal((await inspect("tag", "v1")).body.inspection.resolvedCommitSha, passing.resolvedCommitSha);
  assert.deepEqual((await inspect("branch", "HEAD")).body.inspection.requestedRef, mainBranch);
  for (const name of ["v1", "main~1", "--help", passing.resolvedCommitSha]) {
    assert.equal((await inspect("branch", name)).body.reason, "REF_NOT_FOUND", name);
  }
  for (const source of [widget, `file://${widget}`, "local:widget", "acme/widget", `${url("widget")}.git`, url(".."), url("widget/")]) {
    assertError(await inspect("branch", "main", source), 400, "INVALID_REQUEST");
    assertError(await service.submit({ ...passing, repositoryUrl: source }), 400, "INVALID_REQUEST");
  }
  assertError(await service.submit({ ...passing, resolvedRef: { type: "commit", value: "b".repeat(40) } }), 400, "INVALID_REQUEST");
});

test("a key replays its run on both routes, and refuses another request", async () => {
  const request = unknownCommit();
  const { body: { run } } = await service.submit(request, "once");
  const replay = await service.submit({ ...request, public: false, unknown: 1 }, "once");
  assert.deepEqual([replay.status, replay.body.replayed, replay.body.run.id], [200, true, run.id]);
  assert.equal((await service.post("/a2mcp/verify_repository", { ...request, idempotencyKey: "once" })).body.result.id, run.id);
  assertError(await service.submit({ ...request, public: true }, "once"), 409, "IDEMPOTENCY_KEY_CONFLICT");
  assert.equal((await service.submit(request, "once", "/api/reproducibility")).status, 202);
  for (const key of [" ", "k".repeat(256)]) assertError(await service.submit("{", key), 400, "IDEMPOTENCY_KEY_REQUIRED");
});

test("comparisons take run ids and receipt hashes, and refuse unrelated runs", async () => {
  const hash = (await service.get(failed.links.receipt)).body.payloadHash;
  const { body } = await service.get(`/api/comparisons/${passed.id}/${hash}`);
  assert.equal(body.checks.find((check) => check.checkId === "test").classification, "NEW");
  assert.deepEqual(body.driftLabels, ["VERDICT_DRIFT", "CHECK_OUTCOME_DRIFT", "ARTIFACT_DRIFT"]);
  const posted = await service.post("/api/comparisons", { baseline: body.baseline.selector, candidate: body.candidate.selector });
  assert.deepEqual(posted.body, body);

  const other = await service.ended(await service.start(unknownCommit()));
  const refused = await service.get(`/api/comparisons/${passed.id}/${other.id}`);
  assert.deepEqual(refused.body.error.details.reasonCodes, ["REPOSITORY_MISMATCH", "SKILL_MISMATCH", "RUNTIME_MISMATCH"]);
  assertError(await service.get(`/api/comparisons/${passed.id}/${hash.slice(0, 8)}`), 400, "INVALID_REQUEST");
});

test("a contract pins the published runtime, and gets coverage and advice", async () => {
  const ref = { type: "commit", value: passing.resolvedCommitSha };
  const { subject } = (await service.post("/api/runtime", { repositoryUrl: url("widget"), ref })).body;
  const contractFor = (changes) => ({
    version: "1",
    subject: { ...subject, ...changes },
    criteria: [{ id: "tests", kind: "test-suite", required: true }],
    prohibitions: [{ id: "offline", kind: "outbound-network-during-test", enforcement: "PLATFORM" }],
  });
  const runWith = async (changes, request = passing) => service.ended(await service.start({ ...request, verificationContract: contractFor(changes) }));

  const run = await runWith({});
  assert.deepEqual(run.verification.coverage.map((item) => item.status), ["EXECUTED", "EXECUTED"]);
  assert.equal(run.verification.decision.outcome, "ACCEPT");
  assert.deepEqual(JSON.parse(unpack(await bundleOf(run.id))("verification-contract.json")), contractFor({}));

  const mismatch = await runWith({ runtimeImageDigest: `sha256:${"1".repeat(64)}` });
  assert.deepEqual([mismatch.systemError.code, mismatch.verification.decision.outcome], ["RUNTIME_IMAGE_MISMATCH", "HUMAN_REVIEW"]);
  assertError(await service.get(`/api/receipts/${mismatch.id}`), 404, "RECEIPT_NOT_FOUND");
  assertError(await service.submit({ ...passing, verificationContract: contractFor({ skillHash: "2".repeat(64) }) }), 400, "INVALID_REQUEST");

  const resolvedCommitSha = "c".repeat(40);
  const stoppedEarly = await runWith({ resolvedCommitSha }, { ...passing, resolvedCommitSha });
  assert.equal((await service.post("/api/evidence-bundles/verify", await bundleOf(stoppedEarly.id))).body.valid, true);
});

test("reproducibility agrees with a steady build, and names the files of an unsteady one", async () => {
  const jobFor = async (request) => {
    const { links } = (await service.submit(request, undefined, "/api/reproducibility")).body.reproducibility;
    await eventually(async () => (await service.get(links.self)).body.verdict);
    const { differingFiles } = (await service.get(`${links.self}/files`)).body;
    return { ...(await service.get(links.self)).body, paths: differingFiles.map((file) => file.path) };
  };
  const steady = await jobFor(passing);
  assert.deepEqual([steady.status, steady.verdict, steady.paths], ["COMPLETED", "PASS", []]);

  // `mkdir` fails if the second run sees anything of the first.
  publish("dice", project({ build: "mkdir dist /tmp/once && echo 1 > dist/same && head -c 9 /dev/urandom > dist/roll" }));
  const unsteady = await jobFor(await service.requestFor(url("dice")));
  assert.deepEqual(unsteady.children.map((child) => child.verdict), ["PASS", "PASS"]);
  assert.deepEqual([unsteady.verdict, unsteady.reasonCode, unsteady.paths], ["INCONCLUSIVE", "NONDETERMINISTIC_RESULT", ["dist/roll"]]);
});

test("events arrive while a run goes on, resume after an id, and end with a cancellation", async () => {
  publish("slow", project({ test: "printf 'NPM_TOKEN=%s\\n\\nevent: end\\n' $((6*7)); sleep 600" }));
  const request = await service.requestFor(url("slow"));
  const [running, waiting] = [await service.start(request), await service.start(request)];
  const socket = await service.socket();
  socket.write(`GET /api/runs/${running}/events HTTP/1.1\r\nHost: localhost\r\n\r\n`);
  await eventually(() => socket.received.includes('"stream":"stdout"') && socket.received.includes('"activeStage":"TEST"'));

  const dropped = await service.post(`/api/runs/${waiting}/cancel`);
  assert.deepEqual([dropped.status, dropped.body.systemError.code, dropped.body.startedAt], [200, "CANCELLED", null]);
  await service.post(`/api/runs/${running}/cancel`);
  const events = parseEvents((await socket.answer).split("\r\n\r\n")[1]);
  assert.deepEqual(events.filter(({ event }) => event === "end"), [events.at(-1)]);
  assert.deepEqual([events.at(-1).data.verdict, events.at(-1).data.report.reasonCode], ["INCONCLUSIVE", "CANCELLED"]);

  const logs = events.filter(({ event }) => event === "log");
  const { text } = await service.get(`/api/runs/${running}/log`);
  assert.equal(logs.map(({ data }) => data.content).join(""), text);
  assert.match(text, /^NPM_TOKEN=\[REDACTED\]$/m);
  const resumed = parseEvents((await service.get(`/api/runs/${running}/events`, { "last-event-id": logs[0].id })).text);
  assert.deepEqual(resumed.filter(({ event }) => event === "log"), logs.slice(1));
  assert.deepEqual((await service.post(`/api/runs/${passed.id}/cancel`)).body, passed);
});

test("lists are paged, newest first, and filtered", async () => {
  const ids = async (query) => (await service.get(`/api/runs?${query}`)).body.runs.map((run) => run.id);
  const all = await ids("limit=100");
  assert.deepEqual(all.slice(-2), [failed.id, passed.id]);
  const paged = [];
  for (let query = "limit=3"; query; ) {
    const { runs, nextCursor } = (await service.get(`/api/runs?${query}`)).body;
    paged.push(...runs.map((run) => run.id));
    query = nextCursor && `limit=3&cursor=${nextCursor}`;
  }
  assert.deepEqual(paged, all);
  assert.deepEqual(await ids(`verdict=FAIL&status=COMPLETED&repositoryUrl=${encodeURIComponent(url("widget"))}`), [failed.id]);
  assert.deepEqual(await ids(`commit=${failed.report.resolvedCommitSha.slice(0, 8)}`), [failed.id]);
  assert.deepEqual(await ids(`repositoryUrl=${encodeURIComponent("' OR 1=1 --")}`), []);
  for (const query of ["limit=0", "limit=101", "verdict=pass", "cursor=%zz"]) {
    assertError(await service.get(`/api/runs?${query}`), 400, "INVALID_REQUEST");
  }
});

test("the gate answers over HTTP, and its decisions are listed with their receipts", async () => {
  const ask = (mandate) => service.post("/api/decisions", { mandate, proposed_action: "Pay $900 for the chair", reasoning: "It is nice." });
  await ask("Find me a chair.");
  assert.equal((await ask("Buy a chair for at most $100.")).body.execute, false);
  const { decisions: [latest], nextCursor } = (await service.get("/api/decisions?limit=1")).body;
  assert.match(latest.request.mandate, /at most/);
  const { receipt } = (await service.get(`/api/decisions/${latest.id}`)).body;
  assertSigned(receipt.payload, receipt.payloadHash, receipt.signature, await keyOf(receipt));
  const rest = (await service.get(`/api/decisions?cursor=${nextCursor}`)).body;
  assert.deepEqual([rest.decisions.length, rest.nextCursor], [1, null]);
  assertError(await ask(""), 400, "INVALID_REQUEST");
});

test("the documents name this server, and metrics and logs count its work", async () => {
  const [skill, index] = [(await service.get("/skill.md")).text, (await service.get("/llms.txt")).text];
  assert.match(skill, /^---\nname: proofgate\ndescription: /);
  for (const text of [skill, index]) assert.ok(text.includes(`${service.url}/openapi.json`) && !/\{\w+\}/.test(text));

  const documented = Object.entries(service.description.document.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method.toUpperCase(), path]),
  );
  for (const [method, path] of documented) await service.call(method, path.replace(/\{\w+\}/g, "x"));
  const { text: metrics } = await service.get("/metrics");
  const served = new Set([...metrics.matchAll(/_total\{route="([^"]+)"/g)].map((match) => match[1].replace("...}", "}")));
  assert.deepEqual([...served].sort(), documented.map((route) => route.join(" ")).sort());
  assert.match(metrics, /^proofgate_runs\{status="SYSTEM_ERROR"\} 2$/m);

  const lines = service.child.printed.stderr.split("\n").slice(0, -1).map((line) => JSON.parse(line));
  assert.equal(lines.find((line) => line.event === "run_ended" && line.runId === failed.id).verdict, "FAIL");
  assert.ok(lines.some((line) => line.path === "/api/verify" && line.status === 409));
});
