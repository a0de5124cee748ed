// The pages as they are on a network: plain HTTP under a name, with tokens.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, test } from "node:test";
import { assertAccessible, assertSays, button, freePort, launch, markup, openPage, plainHost, region, result } from "./support/browser.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { Service, unknownCommit } from "./support/service.mjs";

const port = await freePort();
const url = `http://${plainHost}:${port}`;
const proofgate = new Proofgate({ config: `server.url = "${url}"` });
const token = await proofgate.addToken("owner", "--operator");
const [browser, service] = await Promise.all([launch(), Service.start(proofgate, [], port)]);
after(() => Promise.all([browser.close(), service.stop()]));

const heading = (page, name) => page.getByRole("heading", { name, level: 1 }).waitFor();

async function signIn(page, typed) {
  await page.getByLabel("Access token").fill(typed);
  await page.keyboard.press("Enter");
}

test("a private receipt takes a token, is checked without WebCrypto, and goes with the token", async (context) => {
  const own = await proofgate.addToken("build");
  const client = service.as(own);
  const { id } = await client.ended(await client.start(unknownCommit()));
  assert.doesNotMatch((await service.get(`/receipts/${id}`)).text, /acme/, "the link preview gives nothing away");
  const page = await openPage(browser, context, `${url}/receipts/${id}`);
  assert.equal(await page.evaluate(() => crypto.subtle), undefined);
  await assertSays(page.getByRole("main"), "The receipt is private, or does not exist");
  await signIn(page, "pgt_wrong");
  await assertSays(page.getByRole("main").getByRole("alert"), "not known here");
  await assertAccessible(page, "sign-in");
  await signIn(page, ` Bearer ${own} `);
  await assertSays(await result(page, "INCONCLUSIVE"), "Signature checked in this browser");
  await page.reload();
  await result(page, "INCONCLUSIVE");

  await proofgate.run(["tokens", "revoke", "build"]);
  await page.getByRole("link", { name: "Run and log" }).click();
  await page.getByLabel("Access token").waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length + localStorage.length), 0);
});

test("a decision is tried and blocked, markup in its mandate stays text, and the log is private", async (context) => {
  const page = await openPage(browser, context, `${url}/decisions`);
  await assertSays(page.getByRole("main"), "is private");
  await signIn(page, token);
  await assertSays(region(page, "The gate's log"), "No decision yet");
  await page.getByLabel("What the user asked").fill(`Buy a desk lamp for at most $50. Never ${markup}`);
  await page.getByLabel("What the agent wants to do").fill("Buy a desk lamp for $180.");
  await page.getByLabel("The agent's reasoning").fill("It has the best reviews.");
  await button(page, "Ask the gate").click();

  await assertSays(await result(page, "BLOCK"), "must not do this", "180", "Signature checked");
  await assertSays(region(page, "The request"), markup, "These texts match the hash");
  await assertSays(region(page, "Who decided"), "with no language model");
  assert.equal(await region(page, "Five axes").getByRole("listitem").count(), 5);
  await assertAccessible(page, "decision");
  await page.getByRole("link", { name: "Decisions" }).click();
  await assertSays(region(page, "The gate's log"), "BLOCK", markup);
  assert.equal(await page.locator("main img").count(), 0);
  await assertAccessible(page, "decisions");

  await page.getByRole("link", { name: "Buy a desk lamp" }).click();
  await button(page, "Sign out").click();
  await assertSays(page.getByRole("main"), "The decision is private");
});

test("an unknown id or address says so, and the keyboard leads back", async (context) => {
  const page = await openPage(browser, context, `${url}/sign-in`);
  await signIn(page, token);
  await heading(page, "Does this commit really pass?");
  const id = randomUUID();
  const things = { "/runs/": "run", "/reproducibility/": "reproducibility check", "/decisions/": "decision", [`/compare/${id}/`]: "comparison" };
  for (const [start, thing] of Object.entries(things)) {
    await page.goto(start + id);
    await heading(page, `No such ${thing}`);
  }
  await assertAccessible(page, "unknown-id");
  assert.equal((await page.goto("/no/such/thing")).status(), 404);
  await heading(page, "No such page");
  for (const key of ["Tab", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await heading(page, "Does this commit really pass?");
});
