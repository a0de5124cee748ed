// What the pages say when something is wrong: it has to be true, and its advice has to work on a page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, assertSays, button, launch, openPage, region, result } from "./support/browser.mjs";
import { GitHub, pullRequest } from "./support/github.mjs";
import { eventually, Proofgate, top } from "./support/proofgate.mjs";
import { commit, project, repository, testedProject } from "./support/repository.mjs";
import { Service, unknownCommit } from "./support/service.mjs";

const github = await GitHub.start();
const proofgate = new Proofgate({ env: { PROOFGATE_GIT_MIRROR: github.url } });
const [browser, service] = await Promise.all([launch(), Service.start(proofgate)]);
after(() => Promise.all([browser.close(), service.stop()]));

const api = Object.entries(project({ test: "echo api" })).map(([path, content]) => [`services/api/${path}`, content]);
const mono = github.publish("acme/mono", { ...project({ test: "echo top" }), ...Object.fromEntries(api), "src/a.js": "" });
const { id } = await service.ended(await service.start(unknownCommit()));
const receipt = (await service.get(`/api/receipts/${id}`)).bytes;

const alert = (page) => page.getByRole("main").getByRole("alert");
const source = (page) => page.getByLabel("GitHub repository");

async function inspect(page, text) {
  await source(page).fill(text);
  await page.keyboard.press("Enter");
}

const choose = (page, name, content) => page.getByLabel("Drop a file here").setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

test("a receipt whose key does not come is not checked, until it does", async (context) => {
  const failures = {
    error: (route) => route.fulfill({ status: 500, json: { error: { code: "INTERNAL_ERROR", message: "It failed.", retryable: true } } }),
    "a sign-in page": (route) => route.fulfill({ contentType: "text/html", body: "<p>Welcome</p>" }),
    "a cut connection": (route) => route.abort(),
    silence: () => page.clock.fastForward(60_000),
  };
  const page = await openPage(browser, context, service.url);
  await page.clock.install();
  for (const [name, fail] of Object.entries(failures)) {
    await page.route("**/api/receipt-keys/*", fail);
    await page.goto(`/receipts/${id}`);
    await assertSays(await result(page, "NOT CHECKED"), "says nothing against the receipt");
    assert.doesNotMatch(await page.getByRole("main").textContent(), /NOT VALID|INCONCLUSIVE/, name);
    if (name === "error") await assertAccessible(page, "receipt-not-checked");
    await page.unrouteAll({ behavior: "ignoreErrors" });
    // The others may pass, so the page goes on by itself.
    if (name === "error") await button(page, "Try again").click();
    await assertSays(await result(page, "INCONCLUSIVE"), "Signature checked in this browser");
  }
});

test("a file that is chosen during a check replaces the first", async (context) => {
  const page = await openPage(browser, context, `${service.url}/verify-evidence`);
  const held = [];
  await page.route("**/api/evidence/check", (route) => (held.push(route) > 1 ? route.continue() : undefined));
  await choose(page, "genuine.json", receipt);
  const first = await eventually(() => held[0]);
  const withdrawn = page.waitForEvent("requestfailed");
  await choose(page, "forged.json", receipt.toString().replace("acme/nothing", "acme/nothinq"));
  await assertSays(await result(page, "NOT VALID"), "forged.json", "PAYLOAD_HASH_MISMATCH");
  assert.equal(await withdrawn, first.request());
});

test("a file that is no evidence is told from a damaged one, and from a stranger's", async (context) => {
  const stranger = new Proofgate();
  const foreign = await stranger.verify(repository({ "notes.txt": "" }), "INCONCLUSIVE");
  const cases = [
    ["picture.png", readFileSync(join(top, "docs/web.png")), "another kind of file"],
    ["package.json", JSON.stringify(testedProject()["package.json"]), "another kind of file"],
    ["empty.json", "", "The file is empty"],
    ["cut.json", receipt.subarray(0, 200), "Not valid JSON"],
    ["utf-16.json", Buffer.from(`\ufeff${receipt}`, "utf16le"), "save it as UTF-8"],
    ["foreign.json", (await stranger.run(["export", foreign.id])).stdout, /is not trusted here.*give it to proofgate check/],
  ];
  const page = await openPage(browser, context, `${service.url}/verify-evidence`);
  for (const [name, content, words] of cases) {
    await choose(page, name, content);
    await assertSays(region(page, "Result"), name, words);
    assert.doesNotMatch(await region(page, "Result").textContent(), / --\w/);
    if (name.endsWith(".png")) await assertAccessible(page, "evidence-picture");
  }
  await assertAccessible(page, "evidence-foreign");
  assert.match((await proofgate.run(["check", "-"], { input: cases.at(-1)[1] })).stdout, /give it to --key/);
});

test("links to a folder, a file and a pull request are taken", async (context) => {
  const ofFork = pullRequest(mono, 1, () => commit(mono));
  const page = await openPage(browser, context, service.url);
  const cases = [
    ["tree/main/src", "main", "echo top"],
    ["pull/1", "Pull request 1", ofFork.slice(0, 7)],
    ["blob/main/services/api/package.json#L2", "services/api", "echo api"],
  ];
  for (const [link, ...words] of cases) {
    await inspect(page, `https://github.com/acme/mono/${link}`);
    await assertSays(region(page, "Inspection"), ...words);
  }
  await assertAccessible(page, "home-folder");
  await button(page, "Start the run").click();
  await assertSays(await result(page, "PASS, no tests"), "not run: javascript at the top");
  await assertSays(region(page, "Log"), "echo api");
  assert.doesNotMatch(await region(page, "Log").textContent(), /echo top/);
});

test("a refusal names its true cause, and keeps the letter case of names", async (context) => {
  const fromGitLab = { version: "1.0.0", resolved: `git+https://gitlab.example/acme/left-pad.git#${"a".repeat(40)}` };
  const dependencies = { "left-pad": "git+https://gitlab.example/acme/left-pad.git" };
  const lockfile = { lockfileVersion: 3, packages: { "": { dependencies }, "node_modules/left-pad": fromGitLab } };
  github.publish("acme/git-dependency", project({ test: "true" }, { "package-lock.json": lockfile }, { dependencies }));
  github.publish("acme/damaged", project({ test: "true" }, { "package-lock.json": "{" }));
  github.publish("acme/go", { "go.mod": "module example.com/go\n\ngo 1.21\n\nrequire example.com/other v1.0.0\n", "main.go": "package main\n" });
  const answer = (status, headers) => (request, response) => response.writeHead(status, headers).end();
  github.faults.set("acme/busy", answer(429, { "retry-after": "120" })).set("acme/disabled", answer(403));
  const cases = [
    ["mnoo", /https:\/\/github.com\/acme\/mnoo does not exist or is private/, /branch/],
    ["busy", /too many requests \(HTTP 429\)\. Try again in 120 s/, /network/],
    ["disabled", /forbidden \(HTTP 403\)\. Check whether the repository is disabled/, /network/],
    ["damaged", /cannot be read.*DAMAGED_LOCKFILE.*package-lock\.json cannot be read/, /does not fit/],
    ["go", /LOCKFILE_MISSING.*go\.mod requires other modules/, /npm|no lockfile/],
    ["git-dependency", /A dependency comes from.*NON_REGISTRY_DEPENDENCY.*left-pad comes from/, /NO_SUPPORTED_SKILL/],
  ];
  const page = await openPage(browser, context, service.url);
  for (const [name, cause, wrongCause] of cases) {
    await inspect(page, `acme/${name}`);
    await assertSays(alert(page), cause);
    assert.doesNotMatch(await alert(page).textContent(), wrongCause);
  }
  await assertAccessible(page, "home-refused");
  const { body } = await service.post("/api/inspect/pasted", { source: "acme/git-dependency" });
  assert.deepEqual([body.reason, body.reasonCode], ["NO_SUPPORTED_SKILL", undefined], "contract 1.0 is as it was");
});

test("while a git host hangs, the form can be cancelled, edited and sent again", async (context) => {
  const waiting = [];
  const hang = (request, response) => waiting.push(response);
  github.faults.set("acme/silent", hang).set("acme/mute", hang);
  context.after(() => waiting.forEach((response) => response.destroy()));
  const page = await openPage(browser, context, service.url);
  await inspect(page, "acme/silent");
  await eventually(() => waiting.length === 1);
  await assertAccessible(page, "home-waiting");
  await button(page, "Cancel").click();
  await button(page, "Cancel").waitFor({ state: "detached" });
  assert.equal(await source(page).inputValue(), "acme/silent");

  await inspect(page, "acme/mute");
  await eventually(() => waiting.length === 2);
  await inspect(page, "acme/mono");
  await assertSays(region(page, "Inspection"), "acme/mono");
  assert.equal(await page.getByText("cannot be reached").count(), 0);
});

test("a run that reaches a limit says whose limit it is", async (context) => {
  const hasty = new Proofgate({ config: "limits.timeout_seconds = 1" });
  const slow = hasty.publish("slow", project({ test: "sleep 600" }));
  const server = await Service.during(context, hasty);
  const run = await server.start(await server.requestFor(slow));
  for (const kind of ["runs", "receipts"]) {
    const page = await openPage(browser, context, `${server.url}/${kind}/${run}`);
    await assertSays(await result(page, "INCONCLUSIVE"), "time limit", "limits.timeout_seconds", "Ask its operator");
    assert.doesNotMatch(await region(page, "Result").textContent(), /--timeout/);
    await assertAccessible(page, `${kind}-timeout`);
  }
  assert.match((await hasty.run(["verify", slow])).stderr, /--timeout SECONDS/);
});

test("a link that is cut within an escape leads to no page", async (context) => {
  const page = await openPage(browser, context, `${service.url}/runs/%E0`);
  await assertSays(page.getByRole("main"), "No such page");
});

test("every reason that a run can give has an explanation", async (context) => {
  const codes = readFileSync(join(top, "src/evidence/reason.hpp"), "utf8").match(/(?<=")[A-Z_]+(?=")/g);
  assert.ok(codes.includes("TIMEOUT"));
  const page = await openPage(browser, context, service.url);
  await page.route("**/api/inspect/pasted", (route) => route.fulfill({ json: { supported: false, reason: route.request().postDataJSON().source, message: "Why." } }));
  for (const code of codes) {
    await inspect(page, code);
    await assertSays(alert(page), code);
    const codeInWords = new RegExp(`^${code.replaceAll("_", " ")}\\.`, "i");
    assert.doesNotMatch(await alert(page).textContent(), codeInWords);
  }
});
