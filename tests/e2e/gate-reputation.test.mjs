import assert from "node:assert/strict";
import { test } from "node:test";
import { gate, mockService } from "./support/gate.mjs";

const IDENTITY = "0x8004A169FB4a3325136EB29fA0ceB6D2e539a432";
const REPUTATION = "0x8004BAa17C55a88189AE136b182e5fdA19dE9b63";
const [OWNER, LOUD, QUIET, HARSH] = ["1", "a", "b", "c"].map((digit) => `0x${digit.repeat(40)}`);
const FEEDBACK = [
  ...Array(8).fill({ client: LOUD, value: 100, decimals: 0, tag: "starred" }),
  { client: QUIET, value: 405, decimals: 1, tag: "starred" },
  { client: HARSH, value: 0, decimals: 0, tag: "starred", revoked: true },
  { client: HARSH, value: -32, decimals: 1, tag: "tradingYield" },
];

// An ABI value is a word, or { dynamic } for what stands behind an offset.
const word = (value) => BigInt.asUintN(256, BigInt(value)).toString(16).padStart(64, "0");
function tuple(values) {
  let tail = "";
  const head = values.map((value) => {
    if (value.dynamic === undefined) return word(value);
    const offset = word(values.length * 32 + tail.length / 2);
    tail += value.dynamic;
    return offset;
  });
  return head.join("") + tail;
}
const array = (values) => ({ dynamic: word(values.length) + tuple(values) });
const string = (text) => ({ dynamic: word(text.length) + Buffer.from(text).toString("hex").padEnd(Math.ceil(text.length / 32) * 64, "0") });

function readAllFeedback(data) {
  const words = data.match(/.{64}/g);
  const number = (index) => parseInt(words[index], 16);
  const [clientsAt, tagAt] = [number(1) / 32, number(2) / 32];
  const clients = words.slice(clientsAt + 1, clientsAt + 1 + number(clientsAt)).map((hex) => `0x${hex.slice(24)}`);
  const tag = Buffer.from(words.slice(tagAt + 1).join(""), "hex").toString("utf8", 0, number(tagAt));
  const entries = (clients.length ? clients : [LOUD, QUIET, HARSH])
    .flatMap((client) => FEEDBACK.filter((entry) => entry.client === client))
    .filter((entry) => number(0) === 42 && (!tag || entry.tag === tag) && (!entry.revoked || number(4)));
  const columns = [(e) => e.client, (_, i) => i + 1, (e) => e.value, (e) => e.decimals, (e) => string(e.tag), () => string(""), (e) => !!e.revoked];
  return tuple(columns.map((column) => array(entries.map(column))));
}

/** Base, where agent 42 has feedback, agent 7 has none, and no other exists. */
function node({ body: { method, params } }) {
  if (method === "eth_chainId") return { result: "0x2105" };
  const [{ to, data }] = params;
  if (to === REPUTATION && data.startsWith("0xd9d84224")) return { result: `0x${readAllFeedback(data.slice(10))}` };
  if (to !== IDENTITY || !data.startsWith("0x6352211e")) return { result: "0x" };
  if ([42, 7].includes(parseInt(data.slice(10), 16))) return { result: `0x${word(OWNER)}` };
  return { error: { code: 3, message: "execution reverted", data: `0x7e273289${data.slice(10)}` } };
}

async function look(args, { settings = "", respond = node } = {}) {
  const { url } = await mockService((request) => ({ body: { jsonrpc: "2.0", id: request.body.id, ...respond(request) } }));
  return gate({ config: `[reputation]\nrpc_url = "${url}/v2/node-secret"\n${settings}` }).tool("check_agent_score", args);
}

test("one reviewer's many entries count once, and tags stay apart", async () => {
  const result = await look({ agentId: "42" });
  assert.deepEqual([result.score, result.tag, result.reviewers, result.entries, result.owner], [70.25, "starred", 2, 9, OWNER]);
  assert.deepEqual(result.tags.map(({ tag, score }) => [tag, score]), [["starred", 70.25], ["tradingYield", -3.2]]);
  assert.match(result.text, /"starred": \*\*70\.25\*\* from 2 distinct reviewers[^]*Formula/);
  assert.equal((await look({ agentId: `eip155:8453:${IDENTITY}:42`, tag: "tradingYield" })).score, -3.2);
});

test("the user may name whom to trust", async () => {
  const twice = await look({ agentId: "42", trustedReviewers: [QUIET, `0x${"B".repeat(40)}`] });
  assert.deepEqual([twice.score, twice.reviewers, twice.entries], [40.5, 1, 1]);
  assert.equal((await look({ agentId: "42" }, { settings: `trusted_reviewers = ["${LOUD}"]` })).score, 100);
  assert.match((await look({ agentId: "42", trustedReviewers: ["alice.eth"] })).text, /trustedReviewers\[0\] must be an address/);
});

test("no data is never a score", async () => {
  for (const [result, note] of [
    [await look({ agentId: "7" }), /no feedback/],
    [await look({ agentId: "42", tag: "uptime" }), /no feedback/],
    [await look({ agentId: "8" }), /No agent with this id/],
    [await look({ agentId: "agent_1" }), /THOUGHTPROOF_API_KEY/],
    [await gate().tool("check_agent_score", { agentId: "42" }), /rpc_url/],
  ]) {
    assert.deepEqual([result.score, result.isError], [null, false]);
    assert.match(result.text, /No data/);
    assert.match(result.note, note);
  }
});

test("a test network has the test deployment's registries", async () => {
  for (const chain of [11155111, 31337, 10143, 534351, 167013, 6343, 1952, 11124, 5003, 1946, 48816, 59902, 296, 324705682, 5042002, 11011]) {
    const respond = ({ body }) => (body.method === "eth_chainId" ? { result: `0x${chain.toString(16)}` } : { result: "0x" });
    assert.match((await look({ agentId: "42" }, { respond })).text, /no contract is at 0x8004A818/);
  }
});

test("a wrong chain or a broken node is an error", async () => {
  const onFeedback = (reply) => (request) => (request.body.params[0]?.to === REPUTATION ? reply(request) : node(request));
  for (const [agentId, options, message] of [
    ["1:42", {}, /not in eip155:8453/],
    ["42", { settings: `identity_registry = "${OWNER}"` }, /no contract is at 0x1111/],
    ["42", { respond: onFeedback((request) => ({ result: node(request).result.slice(0, 1026) })) }, /not ABI data/],
    ["42", { respond: onFeedback(() => ({ error: { code: -32000, message: "out of gas" } })) }, /give a tag/],
    ["42", { respond: onFeedback(() => ({ result: `0x${"0".repeat(5 << 20)}` })) }, /larger than 4.* MiB.*give a tag/],
    ["42", { respond: () => ({ error: { code: -32600, message: "bad key node-secret" } }) }, /bad key \[REDACTED\]/],
  ]) {
    const result = await look({ agentId }, options);
    assert.equal(result.isError, true);
    assert.match(result.text, message);
  }
});
