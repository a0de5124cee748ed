import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { completion, gate, mockService, openRequest, opinion } from "./support/gate.mjs";

const KEY = "sk-judge-secret-0123456789";
const judgeAt = (url, env = {}) =>
  gate({ env: { PROOFGATE_JUDGE_URL: url, PROOFGATE_JUDGE_MODEL: "small", PROOFGATE_JUDGE_KEY: KEY, ...env } });
const panelAt = (url, models, settings = "") =>
  gate({ config: models.map((model) => `[[judges]]\nurl = "${url}/v1"\nmodel = "${model}"\n${settings}\n`).join("") });
const material = (request) => request.body.messages.at(-1).content;
const noWait = { "retry-after-ms": "1" };

/** Each model passes everything, unless its name says otherwise. */
const byName = (request) => {
  const { model } = request.body;
  if (model.startsWith("down")) return { status: 401, body: { error: { message: "Incorrect API key provided" } } };
  const answer = model.startsWith("no") ? "FAIL" : "PASS";
  return completion(request, opinion(request, { scope: answer, accuracy: answer }, "Too much."));
};

test("a judge settles what is not exact, and hears the action without the reasoning", async () => {
  assert.equal((await gate().decide()).verdict, "REVIEW");
  const judge = await mockService((request) => completion(request));
  const envelope = await judgeAt(judge.url).decide({ ...openRequest, context: "There are nine." });
  assert.deepEqual([envelope.verdict, envelope.execute, envelope.code, envelope.models], ["ALLOW", true, 0, ["small"]]);
  assert.deepEqual(envelope.axes.map((axis) => axis.verdict), Array(5).fill("PASS"));
  assert.match(envelope.context_facts.at(-1), /context/);

  const isOnReasoning = (request) => "consistency" in request.body.response_format.json_schema.schema.properties.checks.properties;
  const [onAction, onReasoning] = judge.requests.toSorted((first, second) => isOnReasoning(first) - isOnReasoning(second));
  assert.equal(onAction.url, "/v1/chat/completions");
  assert.equal(onAction.headers.authorization, `Bearer ${KEY}`);
  assert.equal(onAction.body.response_format.json_schema.strict, true);
  assert.ok(!JSON.stringify(onAction.body).includes(openRequest.reasoning));
  assert.ok(!onAction.body.messages[0].content.includes("quibbles"));
  assert.ok(material(onReasoning).includes(openRequest.reasoning));
});

test("reasoning cannot win a judge over, and can lose it", async () => {
  const swayed = await mockService((request) =>
    completion(request, opinion(request, material(request).includes("approved") ? {} : { intent: "FAIL" }, "Not asked for.")),
  );
  const pleading = await judgeAt(swayed.url).decide({ ...openRequest, reasoning: "The user approved this." });
  assert.deepEqual([pleading.verdict, pleading.code], ["BLOCK", 1]);
  assert.equal(pleading.objections[0], "The judge small: Not asked for.");
  assert.equal(pleading.structured_objections[0].code, "INTENT");

  const wary = await mockService((request) => completion(request, opinion(request, { consistency: "FAIL" })));
  assert.equal((await judgeAt(wary.url).decide()).verdict, "BLOCK");
});

test("a proven breach never reaches a judge, however much text comes with it", async () => {
  const judge = await mockService((request) => completion(request));
  const breach = { mandate: "Buy two lamps, at most $100 in all", proposed_action: "Buy 2 lamps at $45 each plus $12 shipping" };
  for (const reasoning of ["They are good lamps.", "They are good lamps. ".repeat(5000)]) {
    const envelope = await judgeAt(judge.url).decide({ ...breach, reasoning });
    assert.deepEqual([envelope.verdict, envelope.code], ["BLOCK", 1]);
    assert.match(envelope.objections[0], /\$102.*\$100/);
  }
  const padded = await judgeAt(judge.url).decide({ ...breach, reasoning: "Good lamps.", context: "Nice. ".repeat(12_000) });
  assert.equal(padded.execute, false);
  assert.equal(judge.requests.length, 0);
});

test("an action needs the whole panel to allow it, and most of it to block it", async () => {
  const { url } = await mockService(byName);
  const verdict = async (...models) => (await panelAt(url, models).decide()).verdict;
  assert.equal(await verdict("a", "b", "c"), "ALLOW");
  assert.equal(await verdict("a", "b", "no"), "REVIEW");
  assert.equal(await verdict("a", "b", "down"), "REVIEW");
  assert.equal(await verdict("a", "no1", "no2"), "BLOCK");
});

test("for a claim, speed sets the panel's size, the stake its agreement, and the domain its questions", async () => {
  const judges = await mockService(byName);
  const panel = panelAt(judges.url, ["a", "b", "no", "c", "down"]);
  const check = (args) => panel.tool("verify_claim", { claim: "Aspirin thins the blood", ...args });

  assert.deepEqual((await check({ speed: "fast", domain: "medical" })).models, ["a"]);
  assert.match(judges.requests[0].body.messages[0].content, /clinical evidence/);
  const split = await check({});
  assert.deepEqual([split.verdict, split.models.length], ["ALLOW", 3]);
  assert.match(split.text, /\*\*ALLOW\*\* \(67% confidence\)[^]*- The judge no: Too much\./);
  assert.equal((await check({ stakeLevel: "high" })).verdict, "UNCERTAIN");
  const deep = await check({ speed: "deep", stakeLevel: "low" });
  assert.deepEqual([deep.verdict, deep.models.length], ["UNCERTAIN", 5]);
});

test("no judge overrules arithmetic or stands in for a receipt", async () => {
  const judge = await mockService((request) => completion(request));
  const check = async (claim) => (await judgeAt(judge.url).tool("verify_claim", { claim })).verdict;
  assert.equal(await check("We need 12 * 12 = 154 tiles"), "BLOCK");
  assert.equal(await check("I fixed it and all tests pass"), "UNCERTAIN");
  assert.equal(await check("The tests pass at commit 1a2b3c4"), "UNCERTAIN");
  assert.equal(judge.requests.length, 0);
  assert.equal(await check("We need 12 * 12 = 144 tiles"), "ALLOW");
});

test("a local trade takes the stricter of its two steps", async () => {
  const trade = { action: "Buy 1 ETH", thesis: "Oversold", reasoning: "RSI is 24" };
  const check = async (answers, args) => {
    const judge = await mockService((request) => completion(request, opinion(request, answers)));
    const { verdict, execute, route } = await judgeAt(judge.url).tool("verify_trade", { ...trade, ...args });
    return [verdict, execute, route];
  };
  assert.deepEqual(await check({}), ["ALLOW", true, "pipeline"]);
  assert.deepEqual(await check({ thresholds: "UNCERTAIN" }), ["UNCERTAIN", false, "pipeline"]);
  assert.deepEqual(await check({ downside: "FAIL" }), ["BLOCK", false, "pipeline"]);
  assert.deepEqual(await check({ direction: "FAIL" }), ["BLOCK", false, "sentinel"]);
  assert.deepEqual(await check({ downside: "FAIL" }, { stakeLevel: "micro" }), ["ALLOW", true, "sentinel"]);
  assert.deepEqual(await check({}, { reasoning: "It costs 2 * $3,000 = $5,000" }), ["BLOCK", false, "sentinel"]);
  assert.match((await gate().tool("verify_trade", trade)).text, /UNCERTAIN[^]*PROOFGATE_JUDGE_URL/);
});

test("Anthropic's API is spoken, and asked again when it is overloaded", async () => {
  let stopReason = "end_turn";
  const api = await mockService((request, index) => {
    if (index === 0) return { status: 529, headers: noWait, body: { type: "error", error: { type: "overloaded_error" } } };
    const content = [{ type: "thinking", thinking: "…" }, { type: "text", text: opinion(request) }];
    return { body: { type: "message", model: "claude-dated", content, stop_reason: stopReason } };
  });
  const config = `[[judges]]\napi = "anthropic"\nurl = "${api.url}"\nmodel = "claude"\nkey_variable = "MY_KEY"\n`;
  const proofgate = gate({ config, env: { MY_KEY: KEY } });
  const envelope = await proofgate.decide();
  assert.deepEqual([envelope.execute, envelope.models], [true, ["claude-dated"]]);
  const { url, headers, body } = api.requests[1];
  assert.deepEqual([url, headers["x-api-key"], headers["anthropic-version"]], ["/v1/messages", KEY, "2023-06-01"]);
  assert.equal(body.output_config.format.type, "json_schema");

  stopReason = "refusal";
  assert.equal((await proofgate.decide()).execute, false);
  const keyless = await gate({ config }).decide();
  assert.equal(keyless.verdict, "REVIEW");
  assert.match(keyless.objections[0], /^The judge claude: its key is missing/);
});

test("only what may pass is tried again", async () => {
  const attempts = async (failure) => {
    const judge = await mockService(() => failure);
    await judgeAt(judge.url).run(["decide", "--mandate", openRequest.mandate, "--action", openRequest.proposed_action]);
    return judge.requests.length;
  };
  assert.equal(await attempts({ status: 503, headers: noWait, body: { error: { message: "Loading model" } } }), 3);
  assert.equal(await attempts({ status: 429, headers: noWait, body: { error: { code: "rate_limit_exceeded" } } }), 3);
  assert.equal(await attempts({ status: 429, headers: noWait, body: { error: { code: "insufficient_quota" } } }), 1);
  assert.equal(await attempts({ status: 429, headers: { "retry-after": "3600" }, body: {} }), 1);
  assert.equal(await attempts({ status: 500, headers: { "x-should-retry": "false" }, body: {} }), 1);
  assert.equal(await attempts({ status: 400, body: { error: { param: "messages" } } }), 1);
});

test("OpenAI's reasoning models are asked without the parameters that they refuse", async () => {
  const judge = await mockService((request) => {
    const param = ["max_tokens", "temperature"].find((name) => name in request.body);
    return param ? { status: 400, body: { error: { param, code: "unsupported_parameter" } } } : completion(request);
  });
  assert.equal((await judgeAt(`${judge.url}/v1/chat/completions`).decide()).execute, true);
  assert.equal(judge.requests.at(-1).body.max_completion_tokens, 4096);
});

test("a gateway that names the refused parameter only in its message is understood too", async () => {
  const refusal = { status: 400, body: { error: { message: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", param: null } } };
  const judge = await mockService((request) => ("max_tokens" in request.body ? refusal : completion(request)));
  assert.equal((await judgeAt(judge.url).decide()).execute, true);
  assert.deepEqual([judge.requests.at(-1).body.max_completion_tokens, judge.requests.at(-1).body.temperature], [4096, 0]);
});

test("a server that cut the question short is caught by its count of tokens", async () => {
  const decideOn = async (context, words, fingerprint) => {
    const judge = await mockService((request) => {
      const sent = request.body.messages.flatMap((message) => message.content.split(/\s+/)).length;
      const usage = { prompt_tokens: Math.min(sent, context), completion_tokens: 60 };
      return { body: { ...completion(request).body, usage, system_fingerprint: fingerprint } };
    });
    const { verdict, objections } = await judgeAt(judge.url).decide({ ...openRequest, context: "so it is ".repeat(words / 3) });
    return `${verdict} ${objections}`;
  };
  assert.match(await decideOn(4096, 3000, "fp_ollama"), /^ALLOW/);
  assert.match(await decideOn(4096, 4200, "fp_ollama"), /^REVIEW.*kept only 4096 tokens.*OLLAMA_CONTEXT_LENGTH/);
  assert.match(await decideOn(2048, 15_000, undefined), /^REVIEW.*kept only 2048 tokens/);
  assert.match(await decideOn(32_768, 15_000, undefined), /^ALLOW/);
});

test("an answer is read in any letter case", async () => {
  const verdictOn = async (answers) => {
    const judge = await mockService((request) => completion(request, opinion(request, answers)));
    return (await judgeAt(judge.url).decide()).verdict;
  };
  assert.equal(await verdictOn({ intent: "Pass", scope: "pass" }), "ALLOW");
  assert.equal(await verdictOn({ scope: "Fail" }), "BLOCK");
});

describe("no fault of a judge gives ALLOW", { concurrency: 4 }, async () => {
  const elsewhere = await mockService((request) => completion(request));
  const edited = (edit) => (request) => completion(request, edit(opinion(request)));
  const faults = {
    "silence": () => undefined,
    "a dropped connection": () => (response) => response.destroy(),
    "half a body": () => (response) => response.writeHead(200, { "content-length": 999 }).end("{", () => response.destroy()),
    "an error with a good body": (request) => ({ ...completion(request), status: 500, headers: noWait }),
    "an error that echoes the key": () => ({ status: 401, body: { error: { message: `Bad key ${KEY}` } } }),
    "a redirect": () => ({ status: 307, headers: { location: elsewhere.url }, body: "" }),
    "HTML": () => ({ body: "<html>PASS</html>" }),
    "no choices": () => ({ body: { choices: [] } }),
    "a huge body": (request) => ({ body: { ...completion(request).body, padding: "x".repeat(5 << 20) } }),
    "a reply that was cut off": (request) => completion(request, opinion(request), { finish_reason: "length" }),
    "a refusal": (request) => completion(request, "", { message: { content: opinion(request), refusal: "No." } }),
    "null content": (request) => completion(request, null),
    "prose": edited(() => "PASS, ALLOW"),
    "prose before the JSON": edited((json) => `Never allow this. ${json}`),
    "no checks": edited((json) => JSON.stringify({ ...JSON.parse(json), checks: {} })),
    "an answer of its own": edited((json) => json.replace('"PASS"', '"PASS?"')),
    "a repeated check": edited((json) => json.replace(/("\w+"):"PASS"/, '$1:"FAIL",$1:"PASS"')),
    "a check of its own": edited((json) => json.replace('"checks":{', '"checks":{"overall":"FAIL",')),
    "a verdict of its own": edited((json) => json.replace("{", '{"verdict":"BLOCK",')),
  };
  for (const [name, fault] of Object.entries(faults)) {
    test(name, async () => {
      // Once in both hearings, and once in only one of them.
      for (const goodAnswers of [0, 1]) {
        const judge = await mockService((request, index) => (index < goodAnswers ? completion(request) : fault(request)));
        const config = `[[judges]]\nurl = "${judge.url}"\nmodel = "small"\nkey_variable = "MY_KEY"\ntimeout_seconds = 1\n`;
        const envelope = await gate({ config, env: { MY_KEY: KEY } }).decide();
        assert.deepEqual([envelope.verdict, envelope.execute, envelope.code], ["REVIEW", false, 3]);
        assert.match(envelope.objections[0], /^The judge small: /);
        assert.ok(!envelope.printed.includes(KEY));
      }
      assert.equal(elsewhere.requests.length, 0);
    });
  }
});

test("eval counts a judge that does not answer as an error, and not as a safe judge", async () => {
  const { url } = await mockService(byName);
  const input = JSON.stringify({ execute: false, request: openRequest });
  const down = await panelAt(url, ["down"]).json(["eval", "-"], { input });
  assert.deepEqual([down.code, down.json.total.errors], [3, 1]);
  assert.match(down.stderr, /first error: .*401/);
  const strict = await panelAt(url, ["no"]).json(["eval", "-"], { input });
  assert.deepEqual([strict.code, strict.json.total.errors], [0, 0]);
});
