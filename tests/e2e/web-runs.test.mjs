// The pages that start and follow runs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, assertSays, button, downloaded, freePort, launch, markup, openPage, region, result } from "./support/browser.mjs";
import { below } from "./support/projects.mjs";
import { eventually, Proofgate } from "./support/proofgate.mjs";
import { commit, git, project, repository, testedProject } from "./support/repository.mjs";
import { Service } from "./support/service.mjs";

const proofgate = new Proofgate();
const [browser, service] = await Promise.all([launch(), Service.start(proofgate)]);
after(() => Promise.all([browser.close(), service.stop()]));

/** A project whose build waits until `release` is called. */
function heldProject() {
  const wait = `process.on("SIGUSR2", () => process.exit(0));
    process.title = "held-${process.pid}";
    console.log("Compiling");
    setInterval(() => {}, 1000);`;
  return { ...testedProject(), ...project({ build: "node wait.js", test: "node --test" }, { "wait.js": wait }) };
}

async function release() {
  const waiting = () => Number(spawnSync("pgrep", ["-x", `held-${process.pid}`]).stdout);
  process.kill(await eventually(waiting, "the held build"), "SIGUSR2");
}

const held = proofgate.publish("widget", heldProject());

async function inspect(page, source, ref = "") {
  await page.getByLabel("GitHub repository").fill(source);
  await page.getByLabel("Branch, tag or commit").fill(ref);
  await page.keyboard.press("Enter");
}

test("a pasted repository is inspected, waits its turn, and is followed live to its PASS", async (context) => {
  const page = await openPage(browser, context, service.url);
  await assertSays(page.getByRole("list", { name: "How it works" }), "Paste a repository");
  await assertAccessible(page, "home-empty");
  await inspect(page, "/etc");
  await assertSays(page.getByRole("main").getByRole("alert"), "such as https://github.com/OWNER/NAME");
  await inspect(page, "acme/widget", "nowhere");
  await assertSays(page.getByRole("main").getByRole("alert"), "has no branch, tag or commit", "REF_NOT_FOUND");
  await inspect(page, " git@github.com:acme/widget.git ");
  await assertSays(region(page, "Inspection"), "main", "package-lock.json", "node wait.js");

  const ahead = await service.start(await service.requestFor(held));
  const other = await openPage(browser, context, `${service.url}/runs/${ahead}`);
  await assertAccessible(page, "home-inspected");
  await button(page, "Start the run").press("Enter");
  await assertSays(await result(page, "QUEUED"), "Next in the queue");

  await assertSays(region(other, "Log"), "Compiling");
  await button(other, "Cancel the run").click();
  await assertSays(await result(other, "CANCELLED"), "The run was cancelled", "says nothing about the commit");
  await assertAccessible(other, "run-cancelled");

  await assertSays(await result(page, "RUNNING"), "Now: build");
  await assertSays(region(page, "Log"), "Compiling");
  await assertSays(region(page, "Stages"), /Install dependencies passed.*Build running \d.*Test pending/);
  await page.reload();
  await assertSays(region(page, "Stages"), /Read the commit passed \d.*runtime passed [1-9].*Install dependencies passed [1-9].*Build running [1-9]/);
  await assertAccessible(page, "run-live");
  await release();
  await assertSays(await result(page, "PASS"), "installs, builds and passes its tests", /Tests passed1Failed0/);
  await page.getByRole("link", { name: "Signed receipt" }).click();
  await assertSays(await result(page, "PASS"), "Signature checked in this browser");
});

test("a failing run names its test and its findings, and markup stays text", async (context) => {
  const folder = repository(testedProject(), join(proofgate.mirror, "acme/gadget"));
  const branch = "<b>bold</b>";
  git(folder, "checkout", "--quiet", "-b", branch);
  const failing = `require("node:test")(${JSON.stringify(markup)}, () => require("node:dns/promises").lookup("prices.invalid"));`;
  commit(folder, { "markup.test.js": failing });
  const page = await openPage(browser, context, service.url);
  await inspect(page, "acme/gadget", branch);
  await button(page, "Start the run").click();

  await assertSays(await result(page, "FAIL"), "The test script failed with exit code 1", /Tests passed1Failed1/);
  await assertSays(page.getByRole("main"), branch, "NETWORK_ATTEMPTED", "prices.invalid");
  await assertSays(region(page, "Failed tests"), markup);
  await page.getByLabel("Search the log").fill("<IMG");
  await assertSays(page.locator(".log-line.current"), markup);
  assert.equal(await page.locator("main img, main b").count(), 0);
  await assertAccessible(page, "run-failed");

  const document = await service.get(new URL(page.url()).pathname);
  assert.match(document.text, /og:title" content="FAIL: acme\/gadget at \w{7}"/);
  assert.match(document.text, /og:description" content="The branch &#60;b&#62;bold/);
  assert.match(document.headers.get("content-security-policy"), /^default-src 'none'; script-src 'self';/);
});

test("a log of 50,000 lines is searched and downloaded whole, with few lines in the document", async (context) => {
  const id = await service.start(await service.requestFor(proofgate.publish("talker", project({ test: "seq -f 'line %g.' 50000" }))));
  const page = await openPage(browser, context, `${service.url}/runs/${id}`);
  await assertSays(await result(page, "PASS, no tests"), "no passing test was counted");
  await page.getByText("line 50000.", { exact: true }).waitFor();
  await page.getByLabel("Search the log").fill("2345.");
  await page.keyboard.press("Enter");
  await assertSays(region(page, "Log").getByRole("status"), "2 of 5");
  await assertSays(page.locator(".log-line.current"), "line 12345.");
  assert.ok((await page.locator(".log-line").count()) < 100);
  assert.equal(readFileSync(await downloaded(page, "Log"), "utf8").match(/^line \d+\.$/gm).length, 50_000);
});

test("a reproducibility check names the files that differ, and the list of runs is filtered", async (context) => {
  const build = "mkdir dist && echo same >dist/app.js && date +%N >dist/stamp.txt";
  proofgate.publish("stamped", project({ build, test: "true" }));
  const page = await openPage(browser, context, service.url);
  await inspect(page, "https://github.com/acme/stamped/tree/main");
  await button(page, "Check reproducibility").click();
  await result(page, "NOT REPRODUCIBLE");
  await region(page, "Files that differ").waitFor();
  assert.deepEqual(await page.getByRole("rowheader").allTextContents(), ["dist/stamp.txt"]);
  await assertSays(region(page, "Second run"), "PASS");
  await assertAccessible(page, "reproducibility");

  await page.getByRole("link", { name: "Runs", exact: true }).click();
  const runs = region(page, "Recent runs");
  await assertSays(runs, "acme/stamped");
  await assertAccessible(page, "home-runs");
  await page.getByLabel("Find by repository or commit").fill("acme/stamped");
  await page.keyboard.press("Enter");
  await runs.getByRole("listitem").nth(2).waitFor({ state: "detached" });
  for (const box of [0, 1]) await runs.getByRole("checkbox").nth(box).check();
  await page.getByRole("link", { name: "Compare" }).click();
  await assertSays(region(page, "Drift"), "The build wrote different files");
  await page.goBack();
  await page.getByRole("link", { name: "Fail", exact: true }).click();
  await assertSays(runs, "No run matches");
});

test("a reproducibility check is reached from the list and from its run, and is cancelled whole", async (context) => {
  const { body } = await service.submit(await service.requestFor(held), undefined, "/api/reproducibility");
  const page = await openPage(browser, context, service.url);
  await region(page, "Recent runs").getByRole("link", { name: "Reproducibility check" }).first().click();
  await assertSays(region(page, "First run"), /Build running \d/);
  await region(page, "Second run").getByRole("link", { name: "Run and log" }).click();
  await page.getByRole("link", { name: "Part of a reproducibility check" }).click();
  await result(page, "RUNNING");
  assert.equal(page.url(), `${service.url}/reproducibility/${body.reproducibility.id}`);
  await assertAccessible(page, "reproducibility-running");
  await button(page, "Cancel both runs").click();
  await assertSays(await result(page, "CANCELLED"), "nothing was compared");
  for (const title of ["First run", "Second run"]) await assertSays(region(page, title), "CANCELLED");
  await assertAccessible(page, "reproducibility-cancelled");
});

test("a page outlasts a server that is killed in mid-run and comes back", async (context) => {
  const owner = new Proofgate();
  const port = await freePort();
  let server = await Service.start(owner, [], port);
  context.after(() => server.stop());
  const id = await server.start(await server.requestFor(owner.publish("widget", heldProject())));
  const page = await openPage(browser, context, `${server.url}/runs/${id}`);
  const output = page.getByText("Compiling", { exact: true });
  await output.waitFor();

  await server.stop();
  const outage = page.getByText("The server cannot be reached");
  await outage.waitFor();
  await assertAccessible(page, "outage");
  server = await Service.start(owner, [], port);
  await outage.waitFor({ state: "detached" });
  await release();
  await result(page, "PASS");
  assert.equal(await output.count(), 1, "the first attempt's log is gone");
});

test("a project that is found and not run is named before the run and after it", async (context) => {
  proofgate.publish("mixed", { ...below("web", testedProject()), "api/pom.xml": "" });
  const page = await openPage(browser, context, service.url);
  await inspect(page, "acme/mixed");
  await assertSays(region(page, "Inspection"), "javascript in web", "node --test", "maven in api Not run");
  await assertAccessible(page, "inspected-projects");
  await button(page, "Start the run").click();
  await assertSays(await result(page, "PASS, in part"), "The part that was run", "Found and not run: maven in api");
  await assertAccessible(page, "run-in-part");
});
