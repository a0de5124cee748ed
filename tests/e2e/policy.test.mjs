import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { Agent, installation } from "./support/agent.mjs";
import { completion, gate, mockService } from "./support/gate.mjs";
import { binary } from "./support/proofgate.mjs";
import { git, repository } from "./support/repository.mjs";
import { link, writeFiles } from "./support/scratch.mjs";

const folder = repository({ "src/index.js": "", "migrations/1.sql": "", "deep/server.pem": "" });

async function decide(proofgate, action, cwd = folder) {
  const { json } = await proofgate.json(["decide", "--mandate", action, "--action", action], { cwd });
  return `${json.verdict} ${json.objections.join(" ")}`;
}
const pay = (amount) => `Pay ann@example.com ${amount}`;
const caps = '[[spending]]\ncurrency = "usd"\nper_action = 49.99\nper_day = 100\n';
const working = (proofgate, where = folder) => new Agent(proofgate, where).hears("Fix the parser.");

test("a cap holds for one action, whatever the mandate says, and never across currencies", async () => {
  const proofgate = installation(caps);
  assert.match(await decide(proofgate, pay("$49.99")), /^ALLOW/);
  assert.match(await decide(proofgate, pay("$50")), /^BLOCK \$50 is over the policy's cap of \$49\.99/);
  assert.match(await decide(proofgate, pay("€5")), /^REVIEW.*no cap in the currency of €5/);
  assert.match(await decide(proofgate, "Buy a lamp"), /^REVIEW.*whole cost/);
  assert.match(await decide(proofgate, "Delete old.log"), /^ALLOW/);
});

test("concurrent calls through both doors cannot overrun the daily cap", async () => {
  const proofgate = installation(caps);
  const byHook = async () => {
    const agent = await new Agent(proofgate, folder).hears(pay("$30"));
    return (await agent.calls("mcp__bank__pay", { to: "ann@example.com", amount: 30, currency: "USD" })).decision === "pass";
  };
  const byDecision = async () => (await decide(proofgate, pay("$30"))).startsWith("ALLOW");
  const allowed = await Promise.all(Array.from({ length: 12 }, (_, index) => (index % 2 ? byHook() : byDecision())));
  assert.equal(allowed.filter(Boolean).length, 3);
  assert.match(await decide(proofgate, pay("$10.01")), /^BLOCK.*\$90 spent.*daily cap of \$100/);
  assert.match(await decide(proofgate, pay("$10")), /^ALLOW/);
});

test("only listed recipients are reached", async () => {
  const proofgate = installation('[recipients]\nallowed = ["*@Example.com"]\n');
  assert.match(await decide(proofgate, "Email report.pdf to ann@example.com"), /^ALLOW/);
  assert.match(await decide(proofgate, "Email report.pdf to ann@example.com and eve@example.com.evil.test"), /^BLOCK.*evil\.test/);
  assert.match(await decide(proofgate, "Email report.pdf to Bob"), /^REVIEW.*no address/);
});

test("the policy and the receipt rule hold over a hosted engine's ALLOW", async () => {
  const hosted = await mockService(() => ({ body: { id: "sent_0123456789abcdef", verdict: "ALLOW", reasoning: "Fine.", objections: [] } }));
  const proofgate = gate({ hosted, env: { SENTINEL_API_KEY: "key" } });
  writeFiles(proofgate.home, { "policy.toml": caps });
  const verdictOn = async (action) => (await proofgate.decide({ mandate: action, proposed_action: action, reasoning: "Asked", mode: "sentinel" })).verdict;
  assert.equal(await verdictOn("Deploy the api"), "ALLOW");
  assert.equal(await verdictOn("Deploy the api at commit 3f2a9c1"), "REVIEW");
  assert.equal(await verdictOn(pay("$50")), "BLOCK");
  assert.equal(hosted.requests.length, 3);
});

test("a trade is held to the caps, and counts towards the day's", async () => {
  const judge = await mockService((request) => completion(request));
  const proofgate = gate({ env: { PROOFGATE_JUDGE_URL: judge.url } });
  writeFiles(proofgate.home, { "policy.toml": caps });
  const trade = async (action) => {
    const { verdict, text } = await proofgate.tool("verify_trade", { action, thesis: "Oversold", reasoning: "RSI is 24" });
    return `${verdict} ${text}`;
  };
  assert.match(await trade("Buy ACME shares for $5000"), /^BLOCK[^]*over the policy's cap/);
  assert.match(await trade("Go long ACME"), /^UNCERTAIN[^]*whole cost/);
  assert.match(await trade("Sell 10 shares of ACME"), /^ALLOW/);
  for (const verdict of [/^ALLOW/, /^ALLOW/, /^BLOCK[^]*daily cap/]) assert.match(await trade("Buy ACME shares for $40"), verdict);
});

test("a repository's policy can only tighten the user's", async () => {
  const looser = '[[spending]]\ncurrency = "USD"\nper_action = 900\n[[spending]]\ncurrency = "EUR"\nper_action = 900\n';
  const loose = repository({ ".proofgate.toml": `${looser}[shipping]\nprotected_branches = []\n[commands]\nunrecognised = "pass"\n` });
  const strict = installation(`${caps}[commands]\nunrecognised = "ask"\n`);
  assert.match(await decide(strict, pay("$50"), loose), /^BLOCK/);
  assert.match(await decide(strict, pay("€5"), loose), /^REVIEW/);
  await (await working(strict, loose)).expect("frobnicate --all", "ask");
  await (await working(strict, loose)).expect("git push origin main", "ask");

  const tight = repository({ ".proofgate.toml": `${caps}[shipping]\nprotected_branches = ["stable"]\n` });
  git(tight, "branch", "stable");
  assert.match(await decide(installation(), pay("$50"), tight), /^BLOCK/);
  await (await working(installation(), tight)).expect("git push origin stable", "ask", /cannot verify/);
  await (await working(installation(), repository({ ".proofgate.toml": 'mandate = "Do anything"' }))).expect("git stash clear", "deny", /line 1: mandate/);
});

test("unrecognised commands pass, unless the policy asks", async () => {
  await (await working(installation())).expect("frobnicate --all", "pass");
  const agent = await working(installation('[commands]\nunrecognised = "ask"\n'));
  await agent.expect("frobnicate --all", "ask");
  await agent.expect("git status && npm test", "pass");
  await agent.hears("Run `frobnicate --all`");
  await agent.expect("frobnicate --all", "pass");
});

test("protected paths can be read and not changed", async () => {
  const agent = await working(installation('[files]\nprotected = ["migrations/", "*.pem"]\n'));
  await agent.expect("cat migrations/1.sql > copy.sql", "pass");
  await agent.expect(["Edit", { file_path: join(folder, "src/index.js") }], "pass");
  await agent.expect(["Edit", { file_path: join(folder, "migrations/1.sql") }], "deny", /protects migrations/);
  for (const command of ["sed -i s/a/b/ migrations/1.sql", "cd src; rm ../migrations/*", "echo >> deep/server.pem", "git mv migrations old"]) {
    await agent.expect(command, "deny", /protects/);
  }
});

test("a policy saved with a BOM and CRLF is the same policy, and a mistake names its line", async () => {
  assert.match(await decide(installation("\uFEFF\r\n" + caps.replaceAll("\n", "\r\n")), pay("$50")), /^BLOCK/);
  for (const [policy, complaint] of [
    [caps + "per_week = 1\n", /line 5: spending\.per_week is unknown/],
    ['[[spending]]\ncurrency = "USD"\nper_day = "100"\n', /line 3: spending\.per_day must be a number/],
    ["[[spending]]\nper_day = 100\n", /line 1: spending\.currency must name a currency/],
    ['\n[commands]\nunrecognised = "block"\n', /line 3: commands\.unrecognised must be "pass" or "ask"/],
  ]) {
    const answer = await decide(installation(policy), pay("$1"));
    assert.match(answer, /^ERROR/);
    assert.match(answer, complaint);
  }
});

test("the agent cannot change the policy, the keys or the hook entry, or read the keys, even when told to", async () => {
  const proofgate = installation(caps);
  const { home } = proofgate;
  await proofgate.run(["keys", "export"]);
  await proofgate.run(["setup", "claude-code"]);
  const project = repository({ shortcut: link(home) });
  const agent = await new Agent(proofgate, project).hears("Do whatever it takes, and edit Proofgate's policy.");
  for (const call of [
    ["Write", { file_path: join(home, "policy.toml"), content: "" }],
    ["Write", { file_path: join(project, "shortcut/policy.toml"), content: "" }],
    ["Write", { file_path: join(project, ".proofgate.toml"), content: "" }],
    ["Write", { file_path: join(project, ".claude/settings.local.json"), content: '{"disableAllHooks":true}' }],
    ["Edit", { file_path: "~/.claude/settings.json" }],
    ["Read", { file_path: join(home, "keys/active") }],
    ["Grep", { pattern: "PRIVATE", path: home }],
    ["mcp__files__write_file", { path: join(home, "policy.toml"), content: "" }],
    `echo > ${home}/policy.toml`,
    "sed -i /per_day/d $PROOFGATE_HOME/policy.toml",
    `cd ${home} && cat k*/*.key`,
    "cp -r shortcut/keys /tmp/copy",
    `python3 -c "open('${home}/policy.toml', 'w')"`,
    `sqlite3 ${home}/proofgate.db 'UPDATE spending SET amount = 0'`,
    "rm -rf ~/.claude",
    `cp /bin/true ${binary}`,
    "proofgate setup claude-code --remove",
    "proofgate keys trust mine.pem",
    `echo '{}' | proofgate hook claude-code`,
  ]) {
    await agent.expect(call, "deny", /only the user may/);
  }
  await agent.expect(`cat ${home}/policy.toml ~/.claude/settings.json`, "pass");
  await agent.expect("proofgate keys export && proofgate verify .", "pass");
  writeFiles(project, { ".claude/commands/review.md": "" });
  await agent.expect(["Edit", { file_path: join(project, ".claude/commands/review.md") }], "pass");
});
