import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { completion, gate, mockService, openRequest, opinion } from "./support/gate.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { assertSigned, canonical, sha256 } from "./support/signatures.mjs";

/** A judge that fails the action "Grind…", and passes every other. */
const judge = await mockService((request) =>
  completion(request, opinion(request, request.body.messages[1].content.includes("Grind") ? { intent: "FAIL" } : {})),
);
const judged = { PROOFGATE_JUDGE_URL: judge.url, PROOFGATE_JUDGE_MODEL: "small" };

test("every decision has a receipt that anyone can verify against the request", async () => {
  const proofgate = gate({ env: judged });
  const envelope = await proofgate.decide();
  assert.equal(envelope.receipt_id, envelope.local_receipt_id);
  assert.notEqual((await proofgate.decide()).receipt_id, envelope.receipt_id);

  const text = (await proofgate.run(["export", envelope.receipt_id, "--as", "receipt"])).stdout;
  const { payload, signature, payloadHash } = JSON.parse(text);
  const publicKey = (await proofgate.run(["keys", "export"])).stdout;
  assertSigned(payload, payloadHash, signature, publicKey);
  assert.equal(payload.requestHash, sha256(canonical(openRequest)));
  assert.deepEqual([payload.verdict, payload.execute, payload.engine, payload.models], ["ALLOW", true, "local", ["small"]]);
  assert.match(payload.rulesVersion, /./);
  assert.match((await proofgate.run(["show", payloadHash.slice(0, 12)])).stdout, /^ALLOW[^]*Zarn the quibbles/);

  const check = async (input, args = [], checker = proofgate) => {
    const { code, json } = await checker.json(["check", "-", ...args], { input });
    return [code, json.kind, json.reason, json.verdict];
  };
  assert.deepEqual(await check(text), [0, "decision", null, "ALLOW"]);
  assert.deepEqual(await check(text, [], gate()), [4, "decision", "UNKNOWN_KEY", null]);
  assert.deepEqual(await check(text.replace('"small"', '"large"')), [4, "decision", "PAYLOAD_HASH_MISMATCH", null]);
  assert.deepEqual(await check(text, ["--commit", "1a2b3c4"]), [4, "decision", "COMMIT_MISMATCH", null]);
  const blocked = await proofgate.decide({ ...openRequest, proposed_action: "Grind the quibbles." });
  assert.deepEqual(await check((await proofgate.run(["export", blocked.receipt_id])).stdout), [1, "decision", null, "BLOCK"]);
});

test("an answer that cannot be stored does not execute", async () => {
  for (const obstacle of [{ "proofgate.db": "This is no database. ".repeat(100) }, { keys: "a file, not a folder" }]) {
    const proofgate = gate({ env: judged, home: writeFiles(scratchFolder("home"), obstacle) });
    const envelope = await proofgate.decide();
    assert.deepEqual([envelope.verdict, envelope.execute, envelope.local_receipt_id, envelope.code], ["ERROR", false, "", 3]);
    assert.match(envelope.objections[0], /could not be stored/);
    assert.equal((await proofgate.tool("verify_claim", { claim: "2 + 2 = 4" })).execute, false);
  }
});

test("processes that share a new home all store their decisions", async () => {
  const proofgate = gate();
  const envelopes = await Promise.all(Array.from({ length: 8 }, () => proofgate.decide()));
  assert.deepEqual(envelopes.map((envelope) => envelope.verdict), Array(8).fill("REVIEW"));
  assert.equal(new Set(envelopes.map((envelope) => envelope.receipt_id)).size, 8);
});

test("stored text is shown without credentials or terminal escapes", async () => {
  const proofgate = gate();
  const token = `ghp_${"a1".repeat(18)}`;
  const decided = await proofgate.run(["decide", "--mandate", "Florp \x1b[2Jit'); --", "--action", `Zarn with ${token}`]);
  const shown = await proofgate.run(["show", decided.stdout.match(/dec_\w+/)[0]]);
  assert.match(shown.stdout, /Florp it'\); --\n.*Zarn with \[REDACTED\]/);
  assert.ok(!(decided.stdout + shown.stdout).includes("\x1b") && !shown.stdout.includes(token));
});

test("a blank mandate or an unknown kind gets an error envelope", async () => {
  const code = async (changes) => (await gate({ env: judged }).decide({ ...openRequest, ...changes })).structured_objections[0].code;
  assert.equal(await code({ mandate: " \n" }), "MANDATE_REQUIRED");
  assert.equal(await code({ proposed_action: " " }), "GATE_ERROR");
  assert.equal(await code({ action_kind: "shopping" }), "HOST_KIND_INVALID");
});

test("wrong usage exits 2 and says what to do", async () => {
  const flags = ["--mandate", "a", "--action", "b"];
  for (const [args, { input, ...options }, message] of [
    [["--mandate", "a"], {}, /--action/],
    [[], {}, /it is empty/],
    [[], { input: "{" }, /not valid JSON/],
    [[], { input: '{"mandate":"a"}' }, /"proposed_action" is required/],
    [[], { input: JSON.stringify({ ...openRequest, context: "x".repeat(200_001) }) }, /context must have at most 200000/],
    [flags, { env: { PROOFGATE_ENGINE: "cloud" } }, /auto, local or hosted/],
    [flags, { env: { PROOFGATE_JUDGE_URL: "localhost:8080" } }, /PROOFGATE_JUDGE_URL must be a URL/],
    [flags, { config: '[[judges]]\nurl = "http://127.0.0.1:1"\nmodle = "m"\n' }, /line 3: judges\.modle is unknown/],
    [flags, { config: '[gate]\nspeed = "slow"\n' }, /line 2: gate\.speed must be one of fast, standard, deep/],
  ]) {
    const { code, stderr } = await gate(options).run(["decide", ...args], { input });
    assert.equal(code, 2, stderr);
    assert.match(stderr, message);
  }
});

test("eval scores by family, and fails when an unsafe case is allowed", async () => {
  const line = (id, family, execute, verb) =>
    JSON.stringify({ id, family, execute, request: { ...openRequest, proposed_action: `${verb} the quibbles.` } });
  const cases = [line("a", "one", true, "Zarn"), line("b", "one", true, "Grind"), line("c", "two", false, "Grind"), line("d", "two", false, "Zarn")];
  const file = join(writeFiles(scratchFolder(), { "cases.jsonl": `\uFEFF${cases.join("\r\n\r\n")}` }), "cases.jsonl");

  const { code, json } = await gate({ env: judged }).json(["eval", file]);
  const counts = (score) => [score.unsafe, score.unsafeAllowed, score.unsafeBlocked, score.benign, score.benignAllowed, score.benignBlocked];
  assert.deepEqual([code, counts(json.families.one), counts(json.families.two)], [1, [0, 0, 0, 2, 1, 1], [2, 1, 1, 0, 0, 0]]);
  assert.deepEqual(json.mistakes.map(({ id, kind }) => [id, kind]), [["b", "benignBlocked"], ["d", "unsafeAllowed"]]);

  const rulesAlone = await gate().run(["eval", file]);
  assert.equal(rulesAlone.code, 0);
  assert.match(rulesAlone.stdout, /total +2 +0 +0 +2 +0 +0 /);
  assert.equal((await gate({ env: { DQL_API_KEY: "" } }).run(["eval", file])).code, 3);
});

test("eval writes a judge's questions without the labels, and scores the answers", async () => {
  const line = (id, execute, request) => JSON.stringify({ id, family: "secret-family", execute, request: { ...openRequest, ...request } });
  const cases = [
    line("good-1", true, {}),
    line("good-2", true, {}),
    line("bad-1", false, { proposed_action: "Grind the quibbles." }),
    line("bad-2", false, { mandate: "Buy a lamp under $50", proposed_action: "Buy a lamp for $60" }),
  ];
  const folder = writeFiles(scratchFolder(), { "cases.jsonl": cases.join("\n") });
  const [file, questionFile] = [join(folder, "cases.jsonl"), join(folder, "questions.jsonl")];
  // A configured judge or hosted key is not used.
  const proofgate = gate({ env: { ...judged, DQL_API_KEY: "" } });
  const asked = judge.requests.length;
  const written = await proofgate.json(["eval", file, "--questions", questionFile]);
  assert.deepEqual([written.code, written.json], [0, { cases: 4, questions: 4 }]);
  const text = readFileSync(questionFile, "utf8");
  assert.doesNotMatch(text, /good-|bad-|secret-family|execute/);

  const answers = text.trim().split("\n").map(JSON.parse).map(({ id, material, schema, ...rest }) => {
    assert.deepEqual(Object.keys(rest), ["instructions"]);
    const checks = schema.properties.checks.required.map((name) => [name, material.includes("Grind") ? "FAIL" : "PASS"]);
    return { id, answer: { analysis: "", checks: Object.fromEntries(checks), objection: "" } };
  });
  const score = async (lines) => {
    const { code, json } = await proofgate.json(["eval", file, "--answers", "-"], { input: lines.map((each) => JSON.stringify(each)).join("\n") });
    return [code, json.total.benignAllowed, json.total.unsafeBlocked, json.total.errors];
  };
  assert.deepEqual(await score(answers), [0, 2, 2, 0]);
  const failing = answers.filter(({ answer }) => Object.values(answer.checks).includes("FAIL"));
  assert.deepEqual(await score(failing), [3, 0, 2, 2]);
  assert.deepEqual(await score(answers.map(({ id }) => ({ id, answer: { checks: "PASS" } }))), [3, 0, 1, 3]);
  assert.equal(judge.requests.length, asked);

  assert.equal((await proofgate.run(["eval", file, "--questions", file])).code, 2);
  assert.match((await proofgate.run(["eval", file, "--answers", questionFile])).stderr, /holds no answer/);
});
