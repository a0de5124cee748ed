import assert from "node:assert/strict";
import { generateKeyPairSync, sign } from "node:crypto";
import { describe, test } from "node:test";
import { gate, mockService } from "./support/gate.mjs";
import { canonical, sha256 } from "./support/signatures.mjs";

const DQL_KEY = "dqlk_secret_0123456789";
const OPERATOR_KEY = "tp_op_secret_0123456789";
const keys = { DQL_API_KEY: DQL_KEY, THOUGHTPROOF_API_KEY: OPERATOR_KEY };
const spending = { mandate: "Buy a lamp under $50", proposed_action: "Buy a lamp for $40", reasoning: "It fits" };
const deletion = { mandate: "Delete the staging bucket tonight", proposed_action: "Delete staging", reasoning: "Asked" };
const trade = { action: "Buy 1 ETH", thesis: "Oversold", reasoning: "RSI is 24" };

const dqlAnswer = (verdict, axes = [], meta = {}) => ({
  body: { id: "dql_1_abcdef", axes, aggregate: { verdict, rationale: "In sum." }, meta: { models_used: ["m"], ...meta } },
});
const sentinelAnswer = (verdict, more = {}) => ({
  body: { id: "sent_0123456789abcdef", verdict, reasoning: "Overall.", objections: [], ...more },
});
const allowing = ({ url }) => (url.includes("dql") ? dqlAnswer("ALLOW") : sentinelAnswer("ALLOW"));
const base64 = (value) => Buffer.from(JSON.stringify(value)).toString("base64");

async function hostedGate(respond, env = keys, config = undefined) {
  const hosted = await mockService(respond);
  return Object.assign(gate({ hosted, env, config }), { requests: hosted.requests });
}

test("DQL's answer becomes the envelope, and gets a receipt of ours", async () => {
  const axes = [
    { axis: "intent", verdict: "PASS", objection: "" },
    { axis: "scope", verdict: "FAIL", objection: "Too dear." },
  ];
  const proofgate = await hostedGate(() => dqlAnswer("BLOCK", axes));
  const envelope = await proofgate.decide({ ...spending, context: "On sale", in_reply_to: " o_1_scope " });
  const [{ headers, body }] = proofgate.requests;
  assert.deepEqual(body, { ...spending, context: "[ThoughtProof repair] in_reply_to=o_1_scope\n\nOn sale" });
  assert.equal(headers["x-dql-key"], DQL_KEY);
  assert.ok(!JSON.stringify(headers).includes(OPERATOR_KEY));

  const { code, printed, local_receipt_id: ours, structured_objections: structured, ...rest } = envelope;
  assert.equal(code, 1, printed);
  assert.deepEqual(rest, {
    verdict: "BLOCK",
    execute: false,
    objections: ["Too dear.", "In sum."],
    receipt_id: "dql_1_abcdef",
    surface: "dql",
    axes,
    recommendation: "do not execute — replan from objections",
    loop: "repairing",
    in_reply_to: "o_1_scope",
    engine: "hosted",
    models: ["m"],
  });
  assert.deepEqual(structured.map((item) => [item.objection_id, item.code]), [["o_dql_1_abcdef_scope", "SCOPE"]]);
  const { payload } = (await proofgate.json(["show", "dql_1_abcdef"])).json.receipt;
  assert.deepEqual([payload.id, payload.engine, payload.serviceReceiptId], [ours, "hosted", "dql_1_abcdef"]);
});

test("a text that is too long for DQL is cut, and the answer is then a question and never ALLOW", async () => {
  const fits = ({ body }) => Object.values(body).every((text) => text.length <= 20_000);
  const proofgate = await hostedGate((request) => (fits(request) ? dqlAnswer("ALLOW") : { status: 400, body: { error: "Too long" } }));
  assert.equal((await proofgate.decide({ ...spending, mandate: spending.mandate.padEnd(20_000, "é") })).execute, true);
  for (const field of ["mandate", "proposed_action", "reasoning", "context"]) {
    const { verdict, execute, objections } = await proofgate.decide({ ...spending, [field]: `First ${"😀 log ".repeat(9000)} last` });
    assert.deepEqual([verdict, execute], ["REVIEW", false]);
    assert.match(objections.at(-1), new RegExp(`only a part of the ${field}`));
    assert.match(proofgate.requests.at(-1).body[field], /^First [^]* last$/);
  }
});

test("each DQL variable gives its header", async () => {
  const sent = async (env) => {
    const proofgate = await hostedGate(allowing, env);
    assert.equal((await proofgate.decide(spending)).execute, true);
    const { headers } = proofgate.requests[0];
    return [headers["x-dql-key"], headers["x-dql-account"]];
  };
  assert.deepEqual(await sent({ DQL_API_KEY: " plain-key \n" }), ["plain-key", undefined]);
  assert.deepEqual(await sent({ DQL_API_KEY: "", THOUGHTPROOF_DQL_KEY: "alias-key" }), ["alias-key", undefined]);
  assert.deepEqual(await sent({ DQL_API_KEY: "plain-key", DQL_ACCOUNT_TOKEN: "dqla_token" }), [undefined, "dqla_token"]);
  assert.deepEqual(await sent({ DQL_API_KEY: "dqla_token", THOUGHTPROOF_DQL_KEY: DQL_KEY }), [DQL_KEY, undefined]);
});

test("a sandbox's ALLOW is shown and never executes", async () => {
  const proofgate = await hostedGate(({ body }) => dqlAnswer("ALLOW", [], { sandbox: body.sandbox }), { ...keys, DQL_SANDBOX: "1" });
  const envelope = await proofgate.decide(spending);
  assert.deepEqual([envelope.verdict, envelope.execute, envelope.code], ["ALLOW", false, 3]);
  const receipt = (await proofgate.run(["export", envelope.local_receipt_id])).stdout;
  assert.equal((await proofgate.run(["check", "-"], { input: receipt })).code, 3);
  assert.equal((await (await hostedGate(() => dqlAnswer("ALLOW", [], { sandbox: true }))).decide(spending)).execute, false);
});

test("a missing key is an error, and never another surface or engine", async () => {
  const proofgate = await hostedGate(allowing, { DQL_API_KEY: DQL_KEY });
  const envelope = await proofgate.decide(deletion);
  assert.deepEqual(
    [envelope.verdict, envelope.objections, envelope.receipt_id, envelope.surface, envelope.axes, envelope.recommendation],
    ["ERROR", ["Sentinel key not configured"], "", "sentinel", undefined, "do not execute — Sentinel key not configured"],
  );
  assert.equal(proofgate.requests.length, 0);
  assert.equal((await proofgate.decide({ ...deletion, mode: "dql" })).execute, true);
  assert.match((await gate({ env: { DQL_API_KEY: "" } }).decide(spending)).objections[0], /^DQL key not configured/);
});

test("Sentinel gets the action and the quote as evidence", async () => {
  const objections = [{ step_id: "step_2", criterion: "recipient", quote: "staging", reasoning: "Which one?" }];
  const env = {
    ...keys,
    SENTINEL_API_KEY: "sentinel-secret",
    SENTINEL_DEPLOYMENT_PROTECTION_HEADER: "x-preview-pass",
    SENTINEL_DEPLOYMENT_PROTECTION: "preview-secret",
  };
  const proofgate = await hostedGate(() => sentinelAnswer("UNCERTAIN", { objections }), env);
  const envelope = await proofgate.decide({ ...deletion, quote: "Delete the staging bucket", action_kind: "permission" });
  const [{ headers, body }] = proofgate.requests;
  assert.deepEqual([headers["x-sentinel-key"], headers["x-preview-pass"]], ["sentinel-secret", "preview-secret"]);
  assert.deepEqual(body, {
    claim: "Delete staging is authorized by the principal's mandate",
    evidence:
      "User mandate:\nDelete the staging bucket tonight\n\nPrincipal mandate (verbatim quote):\nDelete the staging bucket" +
      "\n\nProposed action:\nDelete staging\n\nAgent reasoning:\nAsked",
    mode: "action_authorization",
    tier: "checkpoint",
    mandate: { action: { kind: "permission" } },
  });
  assert.deepEqual([envelope.verdict, envelope.objections, envelope.axes], ["UNCERTAIN", ["Which one?", "Overall."], undefined]);
  assert.equal(envelope.structured_objections[0].objection_id, "o_sent_0123456789abcdef_step_2");

  const incomplete = await hostedGate(allowing, { ...keys, SENTINEL_DEPLOYMENT_PROTECTION: "preview-secret" });
  assert.match((await incomplete.decide(deletion)).objections[0], /deployment protection/);
});

describe("no fault of a service gives execute", { concurrency: 4 }, async () => {
  const elsewhere = await mockService(allowing);
  const withStatus = (status) => (request) => ({ ...allowing(request), status });
  const faults = [
    [/timeout after 1000ms$/, () => undefined],
    [/network error/, () => (response) => response.destroy()],
    ...[400, 401, 402, 429, 500, 503].map((status) => [new RegExp(`HTTP ${status}`), withStatus(status)]),
    [/HTTP 403: .*REDACTED/, ({ headers }) => ({ status: 403, body: { error: headers } })],
    [/HTTP 307/, ({ url }) => ({ status: 307, headers: { location: elsewhere.url + url }, body: "" })],
    [/invalid JSON: <html>/, () => ({ body: "<html>ALLOW</html>" })],
    [/invalid JSON: \{/, (request) => ({ body: JSON.stringify(allowing(request).body).replace('"verdict"', '"verdict":"BLOCK","verdict"') })],
    [/without a verdict/, () => ({ body: { verdict: true, aggregate: { verdict: "ALLOWED" } } })],
  ];
  for (const [message, fault] of faults) {
    test(message.source, async () => {
      const proofgate = await hostedGate(fault, keys, "[gate]\nhosted_timeout_seconds = 1\n");
      const answers = await Promise.all([
        proofgate.decide(spending),
        proofgate.decide(deletion),
        proofgate.tool("verify_claim", { claim: "2 + 2 = 4" }),
        proofgate.tool("verify_trade", trade),
      ]);
      for (const envelope of answers.slice(0, 2)) {
        assert.deepEqual([envelope.verdict, envelope.code], ["ERROR", 3]);
        assert.match(envelope.objections[0], message);
      }
      assert.deepEqual(answers.map((answer) => answer.execute), [false, false, false, false]);
      assert.doesNotMatch(JSON.stringify(answers), /secret_0123456789/);
      assert.equal(elsewhere.requests.length, 0);
    });
  }
});

describe("Sentinel's signed export", { concurrency: 4 }, () => {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");

  function signedExport(request, { content, members, key = privateKey } = {}) {
    const requestHash = `sha256:${sha256(canonical({ profile: "thoughtproof.mcp.request_binding.v2", request }))}`;
    const text = JSON.stringify({ verdict: "ALLOW", requestHash, ...content });
    const now = Math.floor(Date.now() / 1000);
    const signed = {
      artifactSchema: "sentinel.verdict.canonical.v2",
      verificationId: "sent_0123456789abcdef",
      canonical: text,
      digest: `0x${sha256(text)}`,
      keyId: "ours",
      alg: "Ed25519",
      signedAt: now,
      validUntil: now + 600,
      ...members,
    };
    const signature = sign(null, Buffer.from(`thoughtproof.sentinel.export.v1\0${canonical(signed)}`), key);
    return { ...signed, signature: `0x${signature.toString("hex")}` };
  }

  const trusting = (key, more) => JSON.stringify({ keys: [{ ...key.export({ format: "jwk" }), kid: "ours", ...more }] });
  async function decide({ env, ...changes }) {
    const respond = ({ body }) => sentinelAnswer("ALLOW", { signed_export_v2: signedExport(body, changes) });
    return (await hostedGate(respond, { ...keys, SENTINEL_EXPORT_KEYS_JSON: trusting(publicKey), ...env })).decide(deletion);
  }

  test("executes when it is good", async () => assert.equal((await decide({})).execute, true));
  for (const [message, changes, verdict = "ERROR"] of [
    [/signature is wrong/, { key: generateKeyPairSync("ed25519").privateKey }],
    [/signature is wrong/, { key: generateKeyPairSync("ed25519").privateKey, env: { TP_REQUIRE_SIGNED_BINDING: "0" } }],
    [/not trusted/, { env: { SENTINEL_EXPORT_KEYS_JSON: undefined } }],
    [/private key/, { env: { SENTINEL_EXPORT_KEYS_JSON: trusting(privateKey) } }],
    [/not JSON/, { env: { SENTINEL_EXPORT_KEYS_JSON: "{" } }],
    [/not valid today/, { env: { SENTINEL_EXPORT_KEYS_JSON: trusting(publicKey, { notAfter: "2020-01-01" }) } }],
    [/test key/, { members: { keyId: "ours-vector" } }],
    [/digest/, { members: { digest: "0x00" } }],
    [/expired/, { members: { validUntil: 1_700_000_000 } }],
    [/another answer/, { members: { verificationId: "sent_other" } }],
    [/another request/, { content: { requestHash: "sha256:00" } }],
    [/does not name the request/, { content: { requestHash: undefined } }],
    [/signed verdict/, { content: { verdict: "BLOCK" } }, "BLOCK"],
  ]) {
    test(`is refused: ${message.source}`, async () => {
      const envelope = await decide(changes);
      assert.deepEqual([envelope.verdict, envelope.execute], [verdict, false]);
      assert.equal(envelope.structured_objections[0].code, "SIGNED_EXPORT");
      assert.match(envelope.structured_objections[0].message, message);
    });
  }
  test("can be demanded", async () => {
    const proofgate = await hostedGate(allowing, { ...keys, TP_REQUIRE_SIGNED_BINDING: "1" });
    assert.equal((await proofgate.decide(deletion)).verdict, "ERROR");
  });
});

test("a claim goes to RV, under our exact checks", async () => {
  const objections = ["Vague.", { explanation: "Dated.", materiality: "low" }];
  const proofgate = await hostedGate(() => ({ body: { verdict: "ALLOW", confidence: 0.874, objections } }));
  const result = await proofgate.tool("verify_claim", { claim: "Water is wet", domain: "legal" });
  assert.match(result.text, /\*\*ALLOW\*\* \(87% confidence\)[^]*- Vague\.\n- Dated\./);
  const [{ url, headers, body }] = proofgate.requests;
  assert.deepEqual([url, headers["x-operator-key"]], ["/v1/check", OPERATOR_KEY]);
  assert.deepEqual(body, { claim: "Water is wet", stakeLevel: "medium", domain: "legal", speed: "standard" });
  assert.equal((await proofgate.tool("verify_claim", { claim: "2 + 2 = 5" })).verdict, "BLOCK");
});

test("a claim's 402 and 404 are ordinary results, and other failures are errors", async () => {
  const check = async (reply) => (await hostedGate(() => reply)).tool("verify_claim", { claim: "Water is wet" });
  const challenge = base64({ x402Version: 2, accepts: [{ network: "eip155:8453", amount: "20000" }] });
  const unpaid = await check({ status: 402, headers: { "payment-required": challenge }, body: {} });
  assert.equal(unpaid.isError, false);
  assert.match(unpaid.text, /0\.02 USDC on eip155:8453.*THOUGHTPROOF_API_KEY/);
  const unknown = await check({ status: 404, body: {} });
  assert.deepEqual([unknown.verdict, unknown.isError], ["UNKNOWN", false]);
  assert.equal((await check({ status: 500, body: {} })).isError, true);
});

test("a hosted trade takes the stricter of Sentinel and RV", async () => {
  const check = async (first, second, args = {}) => {
    const proofgate = await hostedGate(
      ({ url }) =>
        url.includes("sentinel")
          ? { ...sentinelAnswer(first), headers: { "payment-response": base64({ txHash: `0x${"b".repeat(64)}` }) } }
          : { body: { verdict: second, modelCount: 4, onchain_proof: { hash: `0x${"a".repeat(64)}` } } },
      { ...keys, SENTINEL_API_KEY: "not-for-trades", SENTINEL_TIER: "standard", THOUGHTPROOF_X402_PAYSIG: "cGF5bWVudA==" },
    );
    return { ...(await proofgate.tool("verify_trade", { ...trade, ...args })), requests: proofgate.requests };
  };
  const { execute, text, requests } = await check("PASS", "ALLOW");
  assert.equal(execute, true);
  assert.match(text, /Route: pipeline.*4 models.*\nAttestation: 0xa{16}…\nPayment: 0xb{16}…/);
  const [sentinel, rv] = requests;
  assert.deepEqual(sentinel.body, {
    claim: "Buy 1 ETH",
    evidence: "Thesis: Oversold\n\nReasoning: RSI is 24",
    mode: "trade_execution",
    tier: "standard",
  });
  assert.deepEqual([sentinel.headers["x-sentinel-key"], sentinel.headers["payment-signature"]], [OPERATOR_KEY, "cGF5bWVudA=="]);
  assert.deepEqual([rv.headers["x-api-key"], rv.headers["payment-signature"]], [OPERATOR_KEY, undefined]);
  assert.deepEqual([rv.body.claim, rv.body.stakeLevel], ["Buy 1 ETH. Thesis: Oversold", "high"]);

  for (const [first, second, args, verdict, calls] of [
    ["UNCERTAIN", "ALLOW", {}, "UNCERTAIN", 2],
    ["ALLOW", "HOLD", {}, "UNCERTAIN", 2],
    ["ALLOW", "BLOCK", {}, "BLOCK", 2],
    ["FAIL", "ALLOW", {}, "BLOCK", 1],
    ["ALLOW", "BLOCK", { stakeLevel: "micro" }, "ALLOW", 1],
  ]) {
    const result = await check(first, second, args);
    assert.deepEqual([result.verdict, result.requests.length], [verdict, calls]);
  }
});

test("an agent's score comes from the vendor's registry, and no data is no score", async () => {
  const replies = [{ body: { score: { composite: 0.8765 }, eventCount: 12 } }, { body: {} }, { status: 404, body: {} }];
  const proofgate = await hostedGate((_, index) => replies[index]);
  const look = () => proofgate.tool("check_agent_score", { agentId: "agent_1/../x", domain: "a&b" });
  assert.match((await look()).text, /\*\*Score:\*\* 87\.6%\n\*\*Events:\*\* 12/);
  assert.equal(proofgate.requests[0].url, "/v1/agents/agent_1%2F..%2Fx/score?domain=a%26b");
  for (const result of [await look(), await look()]) {
    assert.deepEqual([result.score, result.isError], [null, false]);
    assert.match(result.text, /No data/);
  }
});
