// The gate's log, in the browser and on the command line.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { installation } from "./support/agent.mjs";
import { assertAccessible, assertSays, button, launch, markup, openPage, region, result } from "./support/browser.mjs";
import { completion, gate, mockService, openRequest } from "./support/gate.mjs";
import { Postgres, output, sql } from "./support/postgres.mjs";
import { git, repository } from "./support/repository.mjs";
import { writeFiles } from "./support/scratch.mjs";
import { Service } from "./support/service.mjs";
import { ClaudeSession, CodexSession } from "./support/sessions.mjs";

const [browser, postgres] = await Promise.all([launch(), Postgres.start()]);
after(() => browser.close());

const dailyCap = '[[spending]]\ncurrency = "USD"\nper_day = 100\n';
const asking = (action, mandate = action) => ({ mandate, proposed_action: action, reasoning: "It was asked for." });
const log = (page) => region(page, "The gate's log");
const listed = async (proofgate, ...options) => (await proofgate.json(["decisions", ...options])).json;

/** Waits until the rows' titles are just these. */
async function assertRows(within, titles) {
  const links = within.getByRole("listitem").getByRole("link");
  for (const [index, title] of titles.entries()) await assertSays(links.nth(index), title);
  await links.nth(titles.length).waitFor({ state: "detached" });
}

async function search(page, text) {
  await page.getByRole("searchbox").fill(text);
  await page.keyboard.press("Enter");
}

async function fillTrial(page, { mandate, proposed_action: action, reasoning }) {
  await page.getByLabel("What the user asked").fill(mandate);
  await page.getByLabel("What the agent wants to do").fill(action);
  await page.getByLabel("The agent's reasoning").fill(reasoning);
}

for (const engine of ["sqlite", "postgres"]) {
  test(`the whole log is searched and filtered, by the address and by the command alike (${engine})`, async (context) => {
    const url = engine === "postgres" ? (await postgres.addDatabase())() : undefined;
    const proofgate = installation(dailyCap, { PROOFGATE_DATABASE: url });
    const service = await Service.during(context, proofgate);
    const decide = async (body) => (await service.post("/api/decisions", body)).body;
    const [sale, street, dear, tried] = ["Take 50% off a_b", "Rename GRÖSSE to Straße", "Pay ann@example.com $500", "Pay ann@example.com $5"];
    const altered = await decide(asking("Delete old.log"));
    for (const action of [sale, "Take 50 off axb", street, dear]) await decide(asking(action));
    await decide({ ...asking(tried), trial: true });
    const fillers = Array.from({ length: 21 }, (_, index) => `Delete file${20 - index}.log`);
    for (const action of fillers.toReversed()) await decide(asking(action, "Tidy up the attic."));

    const page = await openPage(browser, context, `${service.url}/decisions`);
    await assertRows(log(page), fillers.slice(0, 20));
    for (const [text, found] of [["50%", [sale]], ["A_B", [sale]], ["größe to STRASSE", [street]], ["%_", []], ["daily CAP", [dear]]]) {
      await search(page, ` ${text} `);
      await assertRows(log(page), found);
      if (found.length === 0) await assertSays(log(page), "No decision matches");
      assert.deepEqual((await listed(proofgate, "--search", text)).map(({ subject }) => subject), found);
    }
    await search(page, "attic");
    await page.getByRole("link", { name: "Older" }).click();
    await assertRows(log(page), fillers.slice(20));
    await search(page, "ann@");
    await assertRows(log(page), [tried, dear]);
    await page.getByLabel("Trials").selectOption("Only trials");
    await assertRows(log(page), [tried]);
    await page.goBack();
    await page.getByLabel("Decided by").selectOption("The policy");
    await page.getByLabel("Verdict").selectOption("BLOCK");
    assert.equal(new URL(page.url()).search, "?search=ann%40&verdict=BLOCK&decidedBy=policy");
    await page.reload();
    await assertRows(log(page), [dear]);
    assert.equal(await page.getByRole("searchbox").inputValue(), "ann@");
    const subjects = async (...options) => (await listed(proofgate, ...options)).map(({ subject }) => subject);
    assert.deepEqual(await subjects("--verdict", "block", "--decided-by", "policy"), [dear]);
    assert.deepEqual(await subjects("--search", "ann@", "--trials", "none"), [dear]);
    assert.equal((await service.get("/api/decisions?search=50%25+off")).body.decisions.length, 1);
    await page.goto("/decisions?verdict=maybe");
    await assertSays(log(page).getByRole("alert"), "must be one of ALLOW");

    const change = (statement) => (url ? sql(url, `SET search_path = proofgate; ${statement}`) : output("sqlite3", join(proofgate.home, "proofgate.db"), statement));
    const id = altered.local_receipt_id;
    for (const receipt of [`replace(receipt, '"local"', '"hosted"')`, "(SELECT receipt FROM decisions WHERE outcome = 'trial')", "'torn'"]) {
      await change(`UPDATE decisions SET receipt = ${receipt} WHERE id = '${id}'`);
      await page.goto("/decisions?search=old.log");
      const row = log(page).getByRole("listitem");
      await assertSays(row, "NOT VALID");
      assert.doesNotMatch(await row.textContent(), /ALLOW|old\.log/);
      if (!url && receipt === "'torn'") await assertAccessible(page, "decisions-altered");
      await row.getByRole("link").click();
      await result(page, "NOT VALID");
      for (const command of [["decisions", "--search", "old.log"], ["show", id]]) assert.match((await proofgate.run(command)).stdout, /^(dec_\w+ +)?NOT VALID/);
    }

    const [ada, bob] = [service.as(await proofgate.addToken("ada")), service.as(await proofgate.addToken("bob"))];
    await ada.post("/api/decisions", asking("Pay ann@example.com $1"));
    const found = async (client) => (await client.get("/api/decisions?search=ann")).body.decisions.length;
    assert.deepEqual([await found(ada), await found(bob)], [1, 0]);
  });
}

test("a trial is marked and signed as one, spends nothing, and keeps what was typed", async (context) => {
  const proofgate = installation(dailyCap);
  const service = await Service.during(context, proofgate);
  const payment = asking("Pay ann@example.com $80");
  const page = await openPage(browser, context, `${service.url}/decisions`);
  await fillTrial(page, { ...payment, proposed_action: " \n" });
  await button(page, "Ask the gate").click();
  await assertSays(region(page, "Try a decision").getByRole("alert"), "“What the agent wants to do” is blank");
  await assertAccessible(page, "trial-blank");
  for (const body of [{ ...asking(" "), trial: true }, { ...payment, trial: "yes" }]) assert.equal((await service.post("/api/decisions", body)).status, 400);
  assert.deepEqual(await listed(proofgate), []);

  await fillTrial(page, payment);
  for (const isLast of [false, true]) {
    await button(page, "Ask the gate").click();
    await assertSays(await result(page, "ALLOW"), "A trial permits nothing", "plainly asked for this");
    if (isLast) await assertAccessible(page, "trial");
    await page.goBack();
    assert.equal(await page.getByLabel("What the agent wants to do").inputValue(), payment.proposed_action);
  }
  await assertSays(log(page).getByRole("listitem").nth(1), "ALLOW", "Trial");
  const [{ id, outcome, receipt }] = await listed(proofgate);
  assert.deepEqual([outcome, receipt.payload.trial, receipt.payload.verdict, receipt.payload.execute], ["trial", true, "ALLOW", false]);
  const checked = await proofgate.run(["check", "-"], { input: (await proofgate.run(["export", id])).stdout });
  assert.equal(checked.code, 3);
  assert.match(checked.stdout, /trial/);
  assert.equal((await proofgate.run(["decide", "--trial", "--mandate", payment.mandate, "--action", payment.proposed_action])).code, 3);

  const real = async (more) => (await service.post("/api/decisions", { ...payment, ...more })).body;
  const [first, second, tried] = [await real(), await real({ trial: false }), await real({ trial: true })];
  assert.deepEqual([first.execute, first.trial, second.verdict, tried.verdict], [true, undefined, "BLOCK", "BLOCK"]);
  assert.match(second.objections[0], /on top of the \$80 spent/);

  await page.route("**/api/decisions", (route) => route.fulfill({ status: 500, json: { error: { message: "the disk is full", retryable: true } } }));
  await page.getByLabel("Context").fill("On sale");
  await page.getByRole("searchbox").fill("half a wo");
  await assertSays(log(page).getByRole("alert"), "disk is full");
  assert.deepEqual([await page.getByLabel("Context").inputValue(), await page.getByRole("searchbox").inputValue()], ["On sale", "half a wo"]);
  await assertAccessible(page, "decisions-failed");
  await page.unrouteAll();
  await service.post("/api/decisions", asking(" ", " "));
  await button(page, "Try again").click();
  await page.getByRole("link", { name: "(blank)" }).click();
  await assertSays(await result(page, "ERROR"), "The mandate is blank");
  await assertSays(region(page, "Who decided"), "Nobody");
  await assertAccessible(page, "decision-blank");
  await page.reload();
  await page.goBack();
  assert.equal(await page.getByLabel("Context").inputValue(), "On sale");
});

test("a judge's and a hosted decision say who decided and why, and the policy has the last word", async (context) => {
  const judge = await mockService((request) => completion(request));
  const aggregate = { verdict: "ALLOW", rationale: "It is within the budget." };
  const hosted = await mockService(() => ({ body: { id: "dql_1_abcdef", axes: [], aggregate, meta: { models_used: ["large"] } } }));
  const judged = gate({ env: { PROOFGATE_JUDGE_URL: judge.url, PROOFGATE_JUDGE_MODEL: "small" } });
  const paid = gate({ hosted, home: judged.home, env: { DQL_API_KEY: "dqlk_0123456789" } });
  writeFiles(judged.home, { "policy.toml": dailyCap });
  await judged.decide();
  for (const price of [40, 70]) await paid.decide(asking(`Buy a lamp for $${price}`, "Buy a lamp under $90"));

  const page = await openPage(browser, context, `${(await Service.during(context, judged)).url}/decisions`);
  for (const [who, action, verdict, reason, basis] of [
    ["judge", openRequest.proposed_action, "ALLOW", "The judge small: Compared.", ["The judge small", openRequest.mandate]],
    ["hosted", "$40", "ALLOW", aggregate.rationale, ["The hosted engine", "Buy a lamp under $90", "with large", "dql_1_abcdef"]],
    ["policy", "$70", "BLOCK", /daily cap.*would have allowed it: It is within/, ["The policy", "no matter what the user said", "The hosted service"]],
  ]) {
    await page.goto(`/decisions?decidedBy=${who}`);
    await assertRows(log(page), [action]);
    await assertSays(log(page).getByRole("listitem"), basis[0]);
    await page.getByRole("link", { name: action }).click();
    await assertSays(await result(page, verdict), reason);
    await assertSays(region(page, "Who decided"), ...basis);
    await assertAccessible(page, `decision-${who}`);
  }
});

test("a conversation's decisions stand together, with the user's words and approvals", async (context) => {
  const folder = repository({ "README.md": "Shop" });
  git(folder, "checkout", "--quiet", "-b", "work");
  writeFiles(folder, { "a.txt": "a", "b.txt": "b" });
  const proofgate = installation(`[[allow]]\nfolder = "${folder}"\ncommands = ["dropdb scratch"]\n`);
  const service = await Service.during(context, proofgate);
  const [claude, codex] = [new ClaudeSession(proofgate, folder), new CodexSession(proofgate, folder)];
  await claude.hears("Don't commit.");
  await claude.hears("Delete a.txt.");
  await claude.hears("Fix the parser.");
  await claude.expect("rm a.txt", "pass");
  await codex.hears(`Fix the parser. ${markup}`);
  const [approval] = (await codex.expect("dropdb books", "deny")).match(/approve \w{8}$/);
  await claude.expect("git commit -am x", "deny");
  await claude.expect("dropdb shop", "ask");
  await claude.ran("dropdb shop");
  await claude.expect("dropdb scratch", "pass");
  await claude.replies("Shall I delete b.txt?");
  await claude.hears("yes");
  await codex.hears(approval);
  await service.post("/api/decisions", { ...asking("dropdb books"), trial: true });
  await codex.expect("dropdb books", "pass");
  await claude.expect("rm b.txt", "pass");

  const ofClaude = [
    ["rm b.txt", "rules", "yes"],
    ["dropdb scratch", "policy"],
    ["dropdb shop", "user"],
    ["dropdb shop", "rules", "Fix the parser."],
    ["git commit -am x", "rules", "Don't commit."],
    ["rm a.txt", "rules", "Delete a.txt."],
  ];
  const basis = ({ subject, decidedBy, words }) => [subject, decidedBy, ...words.map(({ text }) => text)];
  assert.deepEqual((await listed(proofgate, "--conversation", claude.id)).map(basis), ofClaude);
  assert.deepEqual((await listed(proofgate, "--decided-by", "user", "--host", "codex")).map(basis), [["dropdb books", "user", approval]]);
  assert.match((await proofgate.run(["decisions"])).stdout, /git commit -am x\n +BLOCK by the rules, on "Don't commit\.", in claude-code's conversation/);

  const page = await openPage(browser, context, `${service.url}/decisions`);
  const group = ({ id }) => page.getByRole("group", { name: `Conversation ${id}` });
  const titles = ofClaude.map(([title]) => title);
  await assertRows(group(claude), titles);
  await assertRows(group(codex), ["dropdb books", "dropdb books"]);
  await assertSays(group(codex), "Approved", `The user's approval, on ${approval}`, markup);
  assert.equal(await page.locator("main img").count(), 0);
  await assertAccessible(page, "decisions-conversations");
  await group(claude).getByRole("link", { name: "Conversation" }).click();
  await assertRows(log(page), titles);
  await assertAccessible(page, "decisions-conversation");

  await page.getByRole("link", { name: "rm b.txt" }).click();
  await assertSays(region(page, "Who decided"), "The rules", /Shall I delete b\.txt\?\s*yes/, "claude-code");
  await assertRows(region(page, "In this conversation"), titles);
  await assertAccessible(page, "decision-accepted");
  await page.getByRole("link", { name: "dropdb shop" }).first().click();
  await assertSays(await result(page, "ALLOW"), "The user approved this", "was asked, and said yes");
  await assertAccessible(page, "decision-approved");
});
