import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Proofgate, eventually, shared } from "./support/proofgate.mjs";
import { commit, project, repository, testedProject } from "./support/repository.mjs";
import { listen } from "./support/server.mjs";
import { Service, mainBranch, unknownCommit } from "./support/service.mjs";

// Brings about the situation of each of ProofRunner's recorded responses, and compares ours with it.
const responses = shared("vectors/proofrunner/responses");
const url = (name) => `https://github.com/acme/${name}`;
const sameValue = new Set(["contractVersion", "status", "verdict", "code", "retryable", "replayed", "supported", "valid", "reason", "operation", "active", "waiting"]);
const optional = new Set(["artifacts", "platformControls"]);

function assertShape(ours, theirs, path, inList = false) {
  const kind = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
  if (inList && (ours === null || theirs === null)) return;
  assert.equal(kind(ours), kind(theirs), path);
  if (kind(ours) === "array" && theirs.length > 0) {
    ours.forEach((item, index) => assertShape(item, theirs[index] ?? theirs[0], `${path}[${index}]`, true));
  } else if (kind(ours) === "object") {
    const names = (value) => Object.keys(value).filter((name) => !optional.has(name)).sort();
    assert.deepEqual(names(ours), names(theirs), path);
    for (const name of Object.keys(ours).filter((each) => each in theirs)) {
      assertShape(ours[name], theirs[name], `${path}.${name}`, inList);
      if (sameValue.has(name) && !inList && !/systemError$|comparison\./.test(path)) assert.equal(ours[name], theirs[name], `${path}.${name}`);
    }
  }
}

test("our responses have the shapes of ProofRunner's", responses, async (context) => {
  const proofgate = new Proofgate();
  const publish = (name, files) => repository(files, join(proofgate.mirror, "acme", name));
  const servers = [];
  const serve = async (...args) => servers[servers.push(await Service.start(...args)) - 1];
  context.after(() => Promise.all(servers.map((server) => server.stop())));
  const service = await serve(proofgate, ["--workers", "2"]);
  const unseen = new Set(readdirSync(responses.file).map((file) => file.replace(".json", "")));

  async function like(name, pending, part = (body) => body) {
    const ours = await pending;
    const { request, response } = JSON.parse(readFileSync(join(responses.file, `${name}.json`)));
    unseen.delete(name);
    assert.equal(ours.status, response.status, `${name}: ${ours.text}`);
    for (const header of ["content-type", "cache-control"]) assert.equal(ours.headers.get(header), response.headers[header]);
    if (!response.body) return ours;
    service.description.assertConforms(request.method, request.path, response.status, response.body);
    assertShape(part(ours.body), part(response.body), name);
    return ours.body;
  }
  // Whether a new run has started yet is a race on both servers.
  const unstarted = (run) => ({ ...run, status: null, activeStage: null, startedAt: null, queuePosition: null });
  const ended = async (request, server = service) => server.until(await server.start(request), (run) => run.verdict);
  const inspect = (name, path = "/api/inspect") => service.post(path, { repositoryUrl: url(name), ref: mainBranch });

  const widget = publish("widget", { ...testedProject(), ".nvmrc": process.versions.node });
  publish("plain", { "README.md": "" });
  publish("unlocked", { "package.json": {} });
  publish("twice", project({}, { "pnpm-lock.yaml": "lockfileVersion: '9.0'\n" }));
  await like("inspect-supported", inspect("widget"));
  await like("a2mcp-inspect", inspect("widget", "/a2mcp/inspect_repository"));
  await like("inspect-not-node", inspect("plain"));
  await like("inspect-no-lock", inspect("unlocked"));
  await like("inspect-two-locks", inspect("twice"));
  await like("inspect-ref-not-found", inspect("absent"));

  async function withContract(request, changes = {}) {
    const { subject } = (await inspect("widget", "/api/runtime")).body;
    const verificationContract = JSON.parse(readFileSync(join(responses.file, "run-queued-contract.json"))).response.body.verification.contract;
    return { ...request, verificationContract: { ...verificationContract, subject: { ...subject, ...changes } } };
  }
  const good = await service.requestFor(url("widget"), { public: true });
  const goodWithContract = await withContract(good);
  const { run } = await like("verify-created", service.submit(good, "k"), (body) => ({ ...body, run: unstarted(body.run) }));
  await like("verify-replayed", service.submit(good, "k"), (body) => ({ ...body, run: Object.keys(body.run).sort() }));
  await like("a2mcp-verify", service.post("/a2mcp/verify_repository", { ...good, idempotencyKey: "k" }), (body) => ({ ...body, result: Object.keys(body.result).sort() }));
  const contractPass = await like("run-completed-pass-contract", ended(goodWithContract));
  await like("run-completed-pass", service.until(run.id, ({ verdict }) => verdict));
  await like("run-system-error-contract", ended(await withContract(good, { runtimeImageDigest: `sha256:${"1".repeat(64)}` })));
  await like("run-completed-inconclusive", ended(unknownCommit()));
  commit(widget, testedProject({ passes: false }));
  const bad = await service.requestFor(url("widget"));
  const [fail, contractFail] = await Promise.all([like("run-completed-fail", ended(bad)), like("run-completed-fail-contract", ended(await withContract(bad)))]);

  const receipt = await like("receipt", service.get(`/api/receipts/${run.id}`));
  await like("receipt-key", service.get(`/api/receipt-keys/${receipt.keyId}`));
  await like("receipt-verify-valid", service.post("/api/receipts/verify", receipt));
  await like("receipt-verify-invalid", service.post("/api/receipts/verify", { ...receipt, payload: null }));
  const bundle = await like("bundle-download", service.get(`/api/receipts/${run.id}/bundle`));
  assert.equal(bundle.headers.get("content-disposition"), `attachment; filename="proofrunner-evidence-${run.id}.zip"`);
  await like("bundle-verify-valid", service.post("/api/evidence-bundles/verify", bundle.bytes));
  await like("bundle-verify-invalid", service.post("/api/evidence-bundles/verify", bundle.bytes.subarray(0, -1)));
  await like("comparison-post", service.post("/api/comparisons", { baseline: { type: "run-id", value: fail.id }, candidate: { type: "receipt-hash", value: receipt.payloadHash } }), (body) => ({ ...body, baseline: Object.keys(body.baseline).sort(), candidate: Object.keys(body.candidate).sort() }));
  await like("comparison-contract", service.get(`/api/comparisons/${contractPass.id}/${contractFail.id}`));

  async function finishedJob(request) {
    const { links } = (await service.submit(request, undefined, "/api/reproducibility")).body.reproducibility;
    await eventually(async () => (await service.get(links.self)).body.verdict);
    return service.get(links.self);
  }
  publish("dice", project({ build: "head -c 9 /dev/urandom > roll" }));
  await Promise.all([like("reproducibility-completed", finishedJob(good)), like("reproducibility-nondeterministic", finishedJob(await service.requestFor(url("dice"))))]);

  await like("health-live", service.get("/health/live"));
  await like("health-ready", service.get("/health/ready"));
  await like("error-bad-json", service.post("/api/inspect", "{"));
  await like("error-schema", service.post("/api/inspect", {}));
  await like("error-body-too-large", service.post("/api/inspect", " ".repeat(2 ** 20 + 1)));
  await like("error-route-not-found", service.get("/api/verify"));
  await like("error-run-not-found", service.get("/api/runs/none"));
  await like("error-receipt-not-found", service.get("/api/receipts/none"));
  await like("error-key-not-found", service.get("/api/receipt-keys/none"));
  await like("error-comparison-selector", service.get("/api/comparisons/a/b"));
  await like("error-comparison-not-found", service.get(`/api/comparisons/${run.id}/${randomUUID()}`));
  await like("error-incompatible-evidence", service.get(`/api/comparisons/${run.id}/${contractPass.id}`));
  await like("error-idempotency-required", service.post("/api/verify", good));
  await like("error-idempotency-conflict", service.submit(bad, "k"));

  // With a git host that never answers, one run stays in progress and the rest wait.
  const silent = await listen((request, response) => request.url.includes("/down/") && response.writeHead(500).end());
  const env = { PROOFGATE_GIT_MIRROR: silent.url };
  const stuck = await serve(new Proofgate({ env }));
  await like("error-inspect-unavailable", stuck.post("/api/inspect", { repositoryUrl: url("down"), ref: mainBranch }));
  await like("run-running", stuck.until(await stuck.start(good), ({ status }) => status === "RUNNING"));
  await like("run-queued", stuck.get(`/api/runs/${await stuck.start(good)}`));
  await like("run-queued-contract", stuck.get(`/api/runs/${await stuck.start(goodWithContract)}`));
  const { reproducibility } = await like("reproducibility-created", stuck.submit(good, "k", "/api/reproducibility"), (body) => ({ ...body, reproducibility: { ...body.reproducibility, status: null } }));
  await stuck.start(good);
  await like("error-queue-full", stuck.submit(good));
  for (const { runId } of reproducibility.children) await stuck.post(`/api/runs/${runId}/cancel`);
  await like("reproducibility-child-unavailable", stuck.get(reproducibility.links.self));
  await like("run-timeout", ended(good, await serve(new Proofgate({ env, config: "limits.timeout_seconds = 1" }))));

  // Proofgate runs lifecycle scripts, so it has no such refusal.
  assert.deepEqual([...unseen], ["inspect-hooks"]);
});
