// Proofs over HTTP, on a fleet, and over MCP.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { commitOn, runsMade, sum, sumFix, sumProject } from "./support/changes.mjs";
import { eventsOf, Fleet } from "./support/fleet.mjs";
import { Postgres } from "./support/postgres.mjs";
import { binary, eventually, Proofgate } from "./support/proofgate.mjs";
import { git, repository } from "./support/repository.mjs";
import { writeFiles } from "./support/scratch.mjs";
import { assertError, Service } from "./support/service.mjs";

test("workers make a proof's runs, any replica takes it further, and only its caller reads it", async (context) => {
  const fleet = await Fleet.during(context, await Postgres.start());
  const source = fleet.publish("sum", sumProject);
  const folder = join(fleet.operator.mirror, "acme/sum");
  const change = commitOn(folder, "main", sumFix);
  const [token, othersToken] = [await fleet.operator.addToken("one"), await fleet.operator.addToken("other")];
  const first = (await fleet.replica()).as(token);
  const request = { contractVersion: "1.1", source, base: "main", ref: change };
  const { status, body } = await first.submit(request, "key", "/api/proofs");
  const path = `/api/proofs/${body.proof.id}`;
  assert.deepEqual([status, body.proof.status, body.proof.verdict], [202, "RUNNING", null]);
  assertError(await first.get(`${path}/attestation`), 404, "RECEIPT_NOT_FOUND");
  assertError(await first.submit({ ...request, base: change }, "key", "/api/proofs"), 409, "IDEMPOTENCY_KEY_CONFLICT");
  assert.equal((await first.submit({ ...request, base: "none" }, "other", "/api/proofs")).status, 422);
  await eventually(async () => (await first.get(path)).body.waitingFor);
  await first.stop();

  const [replica, worker] = await Promise.all([fleet.replica(), fleet.worker()]);
  const second = replica.as(token);
  const proof = await eventually(async () => {
    const { body: now } = await second.get(path);
    return now.verdict && now;
  });
  assert.deepEqual([proof.verdict, proof.proving, runsMade(proof).length, eventsOf(worker, "run_started").length], ["PROVEN", ["negatives"], 6, 6]);
  assert.deepEqual((await second.submit(request, "key", "/api/proofs")).body.proof.id, proof.id);
  assert.deepEqual((await second.get(`/api/proofs?commit=${change}`)).body.proofs.map(({ id }) => id), [proof.id]);
  const { body: check } = await second.post("/api/evidence/check", (await second.get(`${path}/attestation`)).text);
  assert.deepEqual([check.kind, check.valid, check.verdict], ["proof", true, "PROVEN"]);
  assertError(await replica.as(othersToken).get(path), 404, "RUN_NOT_FOUND");
  assert.deepEqual((await replica.as(othersToken).get("/api/proofs")).body.proofs, []);

  const client = fleet.copyKeysTo(new Proofgate({ env: { PROOFGATE_SERVER_TOKEN: token } }));
  const run = await client.verify(source, "FAIL", ["--server", replica.url, "--ref", "main", "--tests-from", change]);
  assert.deepEqual([run.testsFrom, run.report.resolvedCommitSha, run.failedTests], [change, git(folder, "rev-parse", "main"), ["negatives"]]);
});

test("a guest's proof names no other guest's unlisted run, and every door checks a stored proof", async (context) => {
  const proofgate = new Proofgate();
  const source = proofgate.publish("sum", sumProject);
  const ref = commitOn(join(proofgate.mirror, "acme/sum"), "main", { notes: "" });
  const service = await Service.during(context, proofgate, ["--public"]);
  const unlisted = await service.ended(await service.start(await service.requestFor(source)));
  const proofOf = async (isPublic) => {
    const { body } = await service.submit({ contractVersion: "1.1", source, base: "main", ref, public: isPublic }, undefined, "/api/proofs");
    return eventually(async () => {
      const { body: now } = await service.get(`/api/proofs/${body.proof.id}`);
      return now.verdict && now;
    });
  };
  const proofs = [await proofOf(false), await proofOf(true), await proofOf(false)];
  assert.deepEqual(proofs.map((proof) => [proof.standing.code, runsMade(proof).length]), [["HOLDS", 2], ["HOLDS", 2], ["HOLDS", 0]]);
  assert.ok(!JSON.stringify(proofs).includes(unlisted.id));

  const [{ id, runs }, other] = proofs;
  const sqlite = (input) => execFileSync("sqlite3", ["-cmd", ".timeout 60000", join(proofgate.home, "proofgate.db")], { input });
  sqlite(`UPDATE proofs SET attestation = (SELECT attestation FROM proofs WHERE id = '${other.id}') WHERE id = '${id}'`);
  assert.match((await proofgate.run(["show", id])).stdout, /^NOT VALID/);
  assert.match((await proofgate.run(["proofs"])).stdout, new RegExp(`${id} .*NOT VALID`));
  sqlite("UPDATE test_results SET content = 'torn'");
  assertError(await service.get(`/api/runs/${runs[0].id}/tests`), 500, "INTERNAL_ERROR");
});

test("an agent proves its working tree over MCP", async (context) => {
  const folder = repository(sumProject);
  writeFiles(folder, { "index.js": sum("a - b") });
  const client = new Client({ name: "tests", version: "1" });
  await client.connect(new StdioClientTransport({ command: binary, args: ["mcp"], env: new Proofgate().env }));
  context.after(() => client.close());
  await client.listTools();
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
  let proof = await call("prove_change", { source: folder, base: "HEAD", worktree: true, waitSeconds: 0 });
  assert.match(proof.notes[0], /get_proof/);
  while (proof.verdict === null) proof = await call("get_proof", { id: proof.id });
  assert.deepEqual([proof.verdict, proof.broken], ["BROKEN", ["positives"]]);
  assert.equal((await call("verify_receipt", { id: proof.id })).verdict, "BROKEN");
  assert.equal((await client.callTool({ name: "prove_change", arguments: { source: folder } })).isError, true);
});
