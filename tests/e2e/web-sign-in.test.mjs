// Whichever way a page loses its right to read, it asks for a token and then goes on where it was.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, assertSays, button, launch, openPage, result } from "./support/browser.mjs";
import { eventually, Proofgate, top } from "./support/proofgate.mjs";
import { testedProject } from "./support/repository.mjs";
import { Service, unknownCommit } from "./support/service.mjs";

const proofgate = new Proofgate();
const token = await proofgate.addToken("owner", "--operator");
// With no worker, a run waits for as long as a test needs it.
const [browser, service] = await Promise.all([launch(), Service.start(proofgate, ["--workers", "0"])]);
after(() => Promise.all([browser.close(), service.stop()]));

const field = (page) => page.getByLabel("Access token");

async function signIn(page, typed = token) {
  await field(page).fill(typed);
  await page.keyboard.press("Enter");
  await button(page, "Sign out").waitFor();
}

test("signed out, every page offers the form in its own words, and signing in keeps its address", async (context) => {
  const routes = readFileSync(join(top, "web/src/app.tsx"), "utf8").match(/(?<=<Route path=")[^"]+/g);
  const guarded = routes.filter((route) => !["/sign-in", "/verify-evidence"].includes(route));
  assert.ok(guarded.includes("/runs/:id"));
  const page = await openPage(browser, context, service.url);
  for (const route of guarded) {
    const address = `${service.url}${route.replace(/:\w+/g, () => randomUUID())}?kept=1`;
    await page.goto(address);
    await field(page).waitFor();
    assert.doesNotMatch(await page.getByRole("main").textContent(), /Authorization|header|you may read/, route);
    if (route === "/runs/:id") await assertAccessible(page, "signed-out");
    await signIn(page);
    assert.equal(page.url(), address);
    await button(page, "Sign out").click();
  }
});

test("the link in the top bar leads back to the page, and never to another site", async (context) => {
  const address = `${service.url}/verify-evidence?a=1&b=%26#main`;
  const page = await openPage(browser, context, address);
  await page.getByRole("link", { name: "Sign in" }).click();
  await signIn(page);
  await page.waitForURL(address);
  for (const next of ["https://elsewhere.invalid/x", "//elsewhere.invalid", "/.//elsewhere.invalid", "http://["]) {
    await page.goto(`/sign-in?next=${encodeURIComponent(next)}`);
    await page.waitForURL(`${service.url}/`);
  }
});

test("a page whose stream ends with its token asks for another, and goes on", async (context) => {
  const own = await proofgate.addToken("leaver");
  const id = await service.as(own).start(unknownCommit());
  const page = await openPage(browser, context, `${service.url}/runs/${id}`);
  await signIn(page, own);
  await result(page, "QUEUED");
  await proofgate.run(["tokens", "revoke", "leaver"]);
  await assertSays(page.getByRole("form", { name: "Sign in" }), "no longer accepts your token");
  await assertAccessible(page, "token-revoked");
  await signIn(page);
  await result(page, "QUEUED");
});

test("a page that was opened before the first token existed asks for one", async (context) => {
  const fresh = new Proofgate();
  const server = await Service.during(context, fresh);
  const page = await openPage(browser, context, server.url);
  await page.getByLabel("GitHub repository").fill(fresh.publish("widget", testedProject()));
  const first = await fresh.addToken("first");
  await eventually(async () => (await server.get("/api/session")).body.role === "stranger");
  await button(page, "Inspect").click();
  await field(page).waitFor();
  assert.doesNotMatch(await page.getByRole("main").textContent(), /Authorization/);
  await signIn(page, first);
  await page.getByLabel("GitHub repository").waitFor();
});
