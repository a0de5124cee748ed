import assert from "node:assert/strict";
import { test } from "node:test";
import { Client as NewClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as NewTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { gate, openRequest } from "./support/gate.mjs";
import { binary } from "./support/proofgate.mjs";
import { git, repository, testedProject } from "./support/repository.mjs";

const info = { name: "proofgate-tests", version: "1.0.0" };
const clients = [
  { era: "the handshake era", passes: true, Transport: OldTransport, make: () => new OldClient(info) },
  {
    era: "2026-07-28",
    passes: false,
    Transport: NewTransport,
    make: () => new NewClient(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
  },
];
// One home, so that the second client finds the runtime that the first prepared.
const { env } = gate();

for (const { era, passes, Transport, make } of clients) {
  test(`the official client of ${era} drives every tool`, async (t) => {
    const client = make();
    await client.connect(new Transport({ command: binary, args: ["mcp"], env }));
    t.after(() => client.close());

    // Once it has the list, a client checks each result against the tool's output schema.
    const { tools } = await client.listTools();
    assert.ok(tools.every((tool) => tool.description && tool.outputSchema && tool.annotations));
    const called = new Set();
    const call = async (name, args) => {
      const result = await client.callTool({ name, arguments: args });
      assert.ok(!result.isError, result.content[0].text);
      called.add(name);
      return result.structuredContent;
    };

    for (const name of ["verify_decision", "verify_before_action"]) {
      const envelope = await call(name, openRequest);
      assert.deepEqual([envelope.verdict, envelope.execute, envelope.axes.length], ["REVIEW", false, 5]);
      const checked = await call("verify_receipt", { id: envelope.receipt_id });
      assert.deepEqual([checked.kind, checked.valid, checked.verdict], ["decision", true, "REVIEW"]);
    }
    assert.equal((await call("verify_decision", { ...openRequest, mandate: " " })).verdict, "ERROR");
    assert.equal((await call("verify_trade", { action: "Buy", thesis: "Up", reasoning: "Trend" })).verdict, "UNCERTAIN");
    assert.equal((await call("check_agent_score", { agentId: "42" })).score, null);

    const source = repository(testedProject({ passes }));
    const commit = git(source, "rev-parse", "HEAD");
    const claim = async (id) => (await call("verify_claim", { claim: `The tests pass at commit ${id}` })).verdict;
    assert.equal((await call("inspect_repository", { source })).inspection.resolvedCommitSha, commit);
    assert.equal(await claim(commit), "UNCERTAIN");

    let run = await call("verify_repository", { source, waitSeconds: 0 });
    assert.equal(run.verdict, null);
    assert.match(run.notes[0], /get_run/);
    while (run.verdict === null) run = await call("get_run", { id: run.id });
    assert.equal(run.verdict, passes ? "PASS" : "FAIL", JSON.stringify(run));
    assert.equal((await call("verify_receipt", { id: run.id, commit })).verdict, run.verdict);
    assert.equal((await call("verify_receipt", { receipt: "{}" })).valid, false);
    for (const id of [commit, commit.slice(0, 7)]) assert.equal(await claim(id), passes ? "ALLOW" : "BLOCK");

    let proof = await call("prove_change", { source, base: commit, waitSeconds: 0 });
    do proof = await call("get_proof", { id: proof.id });
    while (proof.verdict === null);
    assert.deepEqual([proof.verdict, proof.failingBefore.length], ["HOLDS", passes ? 0 : 1]);

    assert.equal((await client.callTool({ name: "get_run", arguments: { id: "no-such-run" } })).isError, true);
    assert.deepEqual([...called].sort(), tools.map((tool) => tool.name).sort());
  });
}
