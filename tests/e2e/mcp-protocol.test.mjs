import assert from "node:assert/strict";
import { test } from "node:test";
import { Session, completion, gate, mockService, openRequest } from "./support/gate.mjs";
import { eventually } from "./support/proofgate.mjs";

const META = "io.modelcontextprotocol/";
const stateless = (version = "2026-07-28") => ({ _meta: { [`${META}protocolVersion`]: version, [`${META}clientCapabilities`]: {} } });
const sum = { name: "verify_claim", arguments: { claim: "2 + 2 = 4" } };
const decision = { name: "verify_decision", arguments: openRequest };

function open(t, proofgate = gate()) {
  const session = new Session(proofgate);
  t.after(() => session.close());
  return session;
}

test("initialize answers with the client's revision, or with ours", async (t) => {
  const session = open(t);
  const offered = async (protocolVersion) => (await session.request("initialize", { protocolVersion })).result.protocolVersion;
  for (const version of ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]) assert.equal(await offered(version), version);
  assert.equal(await offered("1999-01-01"), "2025-11-25");
  assert.deepEqual((await session.request("ping")).result, {});
});

test("both eras are served on one connection", async (t) => {
  const session = open(t);
  const { result: discovered } = await session.request("server/discover", stateless());
  assert.deepEqual([discovered.resultType, discovered.supportedVersions, discovered.cacheScope], ["complete", ["2026-07-28"], "public"]);
  await session.request("initialize", { protocolVersion: "2025-11-25" });
  assert.equal((await session.request("tools/call", sum)).result.resultType, undefined);
  const { result } = await session.request("tools/call", { ...sum, ...stateless() });
  assert.deepEqual([result.resultType, result._meta[`${META}serverInfo`].name], ["complete", "proofgate"]);
  assert.ok((await session.request("tools/list", stateless())).result.ttlMs > 0);

  const { error } = await session.request("tools/list", stateless("2099-01-01"));
  assert.deepEqual([error.code, error.data], [-32022, { supported: ["2026-07-28"], requested: "2099-01-01" }]);
  assert.equal((await session.request("tools/list", { _meta: { [`${META}protocolVersion`]: "2026-07-28" } })).error.code, -32602);
  assert.equal((await session.request("ping", stateless())).error.code, -32601);
});

test("bad arguments are reported as each revision says", async (t) => {
  const session = open(t);
  const incomplete = { name: "verify_decision", arguments: { mandate: "Buy a pen" } };
  await session.request("initialize", { protocolVersion: "2025-06-18" });
  assert.equal((await session.request("tools/call", incomplete)).error.code, -32602);
  await session.request("initialize", { protocolVersion: "2025-11-25" });
  const { result } = await session.request("tools/call", incomplete);
  assert.equal(result.isError, true);
  assert.match(result.content[0].text, /"proposed_action" is required/);
  assert.equal((await session.request("tools/call", { name: "verify_nothing" })).error.code, -32602);
});

test("a malformed or oversized line gets an error, and the server lives on", async (t) => {
  const session = open(t);
  const lines = [
    ["{not json", -32700],
    ["[".repeat(100_000), -32700],
    ['{"jsonrpc":"2.0","id":"\\ud800","method":"ping"}', -32700],
    ["42", -32600],
    ["[]", -32600],
    ['{"jsonrpc":"2.0","id":null,"method":"ping"}', -32600],
    ['{"id":"a","method":"ping"}', -32600],
    ['{"jsonrpc":"2.0","id":"b","method":"tools/call","params":[]}', -32602],
    ['{"jsonrpc":"2.0","id":"c","method":"resources/list"}', -32601],
    [`"${"x".repeat(9 << 20)}"`, -32600],
  ];
  const unanswered = ["", "\r", '{"jsonrpc":"2.0","method":"notifications/unheard"}', '{"jsonrpc":"2.0","id":9,"result":{}}'];
  for (const line of [...lines.map(([text]) => text), ...unanswered]) session.write(line);
  assert.equal((await session.request("tools/call", sum)).result.structuredContent.execute, true);
  assert.deepEqual(session.messages.slice(0, -1).map((message) => message.error.code), lines.map(([, code]) => code));
});

test("an error for a message without an id has none from 2025-11-25 on, and null before", async (t) => {
  for (const [protocolVersion, id] of [["2025-06-18", null], ["2025-11-25", undefined]]) {
    const session = open(t);
    await session.request("initialize", { protocolVersion });
    for (const line of ["{not json", "42"]) session.write(line);
    await session.request("ping");
    assert.deepEqual(session.messages.filter((message) => message.error).map((message) => message.id), [id, id]);
  }
});

test("the revision that has batches gets one answer for a batch", async (t) => {
  const session = open(t);
  await session.request("initialize", { protocolVersion: "2025-03-26" });
  session.write([
    { jsonrpc: "2.0", id: "call", method: "tools/call", params: sum },
    { jsonrpc: "2.0", method: "notifications/initialized" },
    { jsonrpc: "2.0", id: "ping", method: "ping" },
  ]);
  const batch = await eventually(() => session.messages.find(Array.isArray));
  assert.deepEqual(batch.map((message) => message.id).sort(), ["call", "ping"]);
});

test("a slow call reports progress, holds up no other, and stops when it is cancelled", async (t) => {
  const judge = await mockService(() => undefined);
  const session = open(t, gate({ env: { PROOFGATE_JUDGE_URL: judge.url } }));
  const slow = session.send("tools/call", { ...decision, _meta: { progressToken: "slow" } });
  await eventually(() => judge.requests.length === 2);
  assert.equal((await session.request("tools/call", sum)).result.structuredContent.verdict, "ALLOW");
  assert.deepEqual(session.messages[0].params, { progressToken: "slow", progress: 1, message: "Asking the judge" });

  session.write({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 999 } });
  session.write({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: slow } });
  await eventually(() => judge.requests.every((request) => request.closed));
  assert.equal((await session.close()).code, 0);
  assert.equal(judge.requests.length, 2);
  assert.ok(!session.messages.some((message) => message.id === slow));
});

test("calls that were piped in are all answered before the server ends", async () => {
  const judge = await mockService((request) => completion(request));
  const session = new Session(gate({ env: { PROOFGATE_JUDGE_URL: judge.url } }));
  for (let call = 0; call < 40; call++) session.send("tools/call", decision);
  assert.equal((await session.close()).code, 0);
  const envelopes = session.messages.map((message) => message.result.structuredContent);
  assert.equal(new Set(envelopes.filter((envelope) => envelope.execute).map((envelope) => envelope.receipt_id)).size, 40);
});
