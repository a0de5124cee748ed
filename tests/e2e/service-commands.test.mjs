import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { Session } from "./support/gate.mjs";
import { Proofgate, eventually } from "./support/proofgate.mjs";
import { commit, git, project, repository, testedProject } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";
import { Service } from "./support/service.mjs";

// The command line's twins of the service's routes.
const host = new Proofgate();
const dice = project({ build: "mkdir dist && echo 1 > dist/same && head -c 9 /dev/urandom > dist/roll" });
const keyFile = join(scratchFolder(), "server.pem");
let service, widget, passed, failed;

before(async () => {
  widget = repository(testedProject(), join(host.mirror, "acme/widget"));
  git(widget, "tag", "good");
  commit(widget, testedProject({ passes: false }));
  repository(dice, join(host.mirror, "acme/dice"));
  passed = await host.verify("acme/widget", "PASS", ["--ref", "good"]);
  failed = await host.verify("acme/widget", "FAIL");
  service = await Service.start(host);
  writeFileSync(keyFile, (await host.run(["keys", "export"])).stdout);
});
after(() => service.stop());

async function trustingClient(env) {
  const client = new Proofgate({ env });
  assert.equal((await client.run(["keys", "trust", keyFile])).code, 0);
  return client;
}

test("compare prints what the service answers, and says why runs are incompatible", async () => {
  const { code, json } = await host.json(["compare", passed.id.slice(0, 8), failed.id]);
  assert.equal(code, 0);
  assert.deepEqual(json, { comparison: (await service.get(`/api/comparisons/${passed.id}/${failed.id}`)).body, findings: ["TESTS_MODIFIED"], regressed: true });
  assert.match((await host.run(["compare", json.comparison.candidate.receiptHash, passed.id])).stdout, /RESOLVED +test +FAILED -> PASSED/);

  const other = await host.verify("acme/dice", "PASS");
  const refused = await host.json(["compare", passed.id, other.id]);
  assert.deepEqual([refused.code, refused.json], [3, { comparison: null, findings: ["TESTS_REMOVED", "TEST_SCRIPT_CHANGED", "NO_TESTS_RAN"], reasonCodes: ["REPOSITORY_MISMATCH"] }]);
  assert.equal((await host.run(["compare", passed.id, "ffffffff"])).code, 2);
});

test("an exported bundle is the service's, and check follows its signed verdict", async () => {
  const file = join(scratchFolder(), "evidence");
  const check = async (...args) => {
    const { code, json } = await new Proofgate().json(["check", file, ...args]);
    return [code, json.kind, json.reason ?? json.verdict];
  };
  await host.run(["export", failed.id, "--as", "bundle", "--with-log", "-o", file]);
  assert.ok(readFileSync(file).includes("RAW_LOGS"));
  assert.deepEqual(await check("--key", keyFile), [1, "bundle", "FAIL"]);

  await host.run(["export", passed.id, "--as", "bundle", "-o", file]);
  const bundle = readFileSync(file);
  assert.deepEqual(bundle, (await service.get(`/api/receipts/${passed.id}/bundle`)).bytes);
  const otherKey = (await new Proofgate().run(["keys", "export"])).stdout;
  assert.deepEqual(await check(`--key=${otherKey}`, "--key", keyFile, "--commit", passed.report.resolvedCommitSha), [0, "bundle", "PASS"]);
  assert.deepEqual(await check("--key", keyFile, "--commit", failed.report.resolvedCommitSha), [4, "bundle", "COMMIT_MISMATCH"]);
  assert.deepEqual(await check(`--key=${otherKey}`), [4, "bundle", "INVALID_MANIFEST_SIGNATURE"]);
  assert.deepEqual(await check(), [4, "bundle", "UNKNOWN_KEY"]);
  writeFileSync(file, bundle.subarray(0, 900));
  assert.deepEqual(await check("--key", keyFile), [4, "bundle", "INVALID_ARCHIVE"]);
});

test("verify --twice passes a steady build and names the files of an unsteady one, here and on a server", async () => {
  const steady = await host.verify("acme/widget", "PASS", ["--twice", "--ref", "good"]);
  assert.notEqual(steady.children[0].runId, steady.children[1].runId);
  assert.equal((await service.get(steady.links.self)).body.comparison.consistent, true);

  const here = await host.run(["verify", repository(dice), "--twice"]);
  assert.equal(here.code, 3);
  assert.match(here.stdout, /NONDETERMINISTIC_RESULT[^]*Differs +dist\/roll\n$/);
  const there = await (await trustingClient()).verify("acme/dice", "INCONCLUSIVE", ["--twice", "--server", service.url]);
  assert.deepEqual(there.differingFiles.map((file) => file.path), ["dist/roll"]);
});

test("verify --server counts only a receipt from a trusted key, and keeps it", async () => {
  const remotely = ["--server", `${service.url}/`];
  const stranger = new Proofgate();
  const refused = await stranger.json(["verify", "acme/widget", "--ref", "good", ...remotely]);
  assert.deepEqual([refused.code, refused.json.verdict, refused.json.systemError.code], [4, "INCONCLUSIVE", "UNKNOWN_KEY"]);
  assert.match(refused.stderr, /keys trust/);
  await stranger.verify("acme/widget", "FAIL", [...remotely, "--key", keyFile]);
  assert.deepEqual((await stranger.json(["runs"])).json, []);

  const client = await trustingClient();
  const run = await client.verify("acme/widget", "PASS", ["--ref", "good", ...remotely]);
  assert.deepEqual([run.tests.passed, run.report.resolvedRef], [1, { type: "tag", value: "good" }]);
  assert.deepEqual((await client.json(["show", run.id])).json, run);
  assert.equal((await client.verify("acme/widget", "INCONCLUSIVE", ["--ref", "none", ...remotely])).systemError.code, "REF_NOT_FOUND");
  assert.equal((await client.run(["verify", widget, ...remotely])).code, 2);
  assert.equal((await client.run(["verify", "acme/widget", "--server", "verify.invalid"])).code, 2);
});

test("a server that lies cannot turn a FAIL into a PASS", async () => {
  const client = await trustingClient();
  const recorded = async (path) => (await service.get(path)).text;
  const through = async (answers, args = []) => {
    const liar = await listen(async (request, response) => {
      const body = await text(request);
      const answer = answers[request.url.split("/")[2]] ?? (body ? (await service.post(request.url, body)).text : await recorded(request.url));
      response.end(answer);
    });
    const { code, json } = await client.json(["verify", "acme/widget", "--server", liar.url, ...args]);
    return [code, json.verdict];
  };
  const replay = (run) => ({ verify: JSON.stringify({ run }) });
  const flipped = async (path) => (await recorded(path)).replaceAll('"FAILED"', '"PASSED"').replaceAll('"FAIL"', '"PASS"');

  assert.deepEqual(await through({ ...replay(failed), runs: JSON.stringify({ ...JSON.parse(await flipped(failed.links.self)), findings: [], tests: null }) }), [1, "FAIL"]);
  assert.deepEqual(await through({ ...replay(failed), receipts: await flipped(failed.links.receipt) }), [4, "INCONCLUSIVE"]);
  assert.deepEqual(await through({ ...replay(failed), receipts: await recorded(passed.links.receipt) }), [4, "INCONCLUSIVE"]);
  assert.deepEqual(await through(replay(passed)), [4, "INCONCLUSIVE"]);
  const inspect = (await service.post("/api/inspect", { repositoryUrl: passed.report.repositoryUrl, ref: passed.report.resolvedRef })).text;
  assert.deepEqual(await through({ ...replay(passed), inspect }, ["--ref", failed.report.resolvedCommitSha]), [3, undefined]);
});

test("the MCP tools use the server that PROOFGATE_SERVER names, and check its receipts", async (context) => {
  const toolsOf = (proofgate) => {
    const session = new Session(proofgate);
    context.after(() => session.close());
    return async (name, args) => (await session.request("tools/call", { name, arguments: args })).result;
  };
  const env = { PROOFGATE_SERVER: service.url };
  const call = toolsOf(await trustingClient(env));
  assert.equal((await call("inspect_repository", { source: "acme/widget" })).structuredContent.supported, true);
  const { id } = (await call("verify_repository", { source: "acme/widget", ref: "good", waitSeconds: 0 })).structuredContent;
  assert.equal((await call("get_run", { id })).structuredContent.verdict, "PASS");
  assert.equal((await service.get(`/api/runs/${id}`)).body.verdict, "PASS");
  assert.equal((await call("verify_receipt", { id })).structuredContent.valid, true);

  const untrusted = await toolsOf(new Proofgate({ env }))("get_run", { id });
  assert.equal(untrusted.isError, true);
  assert.match(untrusted.content[0].text, /keys trust/);
});

test("verify --server sends its token, and Ctrl-C cancels the run there", async () => {
  repository(project({ test: "sleep 600" }), join(host.mirror, "acme/slow"));
  const token = await host.addToken("laptop");
  const args = ["verify", "acme/slow", "--server", service.url];
  assert.match((await new Proofgate().run(args)).stderr, /401.*PROOFGATE_SERVER_TOKEN/);

  const child = (await trustingClient({ PROOFGATE_SERVER_TOKEN: token })).start(args);
  await eventually(() => child.printed.stderr.includes(".... test"));
  child.kill("SIGINT");
  assert.equal((await child.done).code, 3);
  const [{ id }] = (await service.as(token).get("/api/runs")).body.runs;
  assert.equal((await service.as(token).ended(id)).report.reasonCode, "CANCELLED");
});
