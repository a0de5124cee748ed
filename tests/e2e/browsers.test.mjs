// Playwright and Puppeteer as npm has them, with the system's Chromium.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import test from "node:test";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { sampleRegistry } from "./support/registry.mjs";
import { commit } from "./support/repository.mjs";
import { without } from "./support/without.mjs";

const skip = !existsSync("/usr/bin/chromium") && "the system has no package of Chromium, as on Ubuntu";
const proofgate = new Proofgate();
// The older Playwright has other paths, and asks for a headless mode that Chromium has lost.
const devDependencies = { "playwright-core": "1.66.1", "older-playwright": "npm:playwright-core@1.48.2", puppeteer: "24.10.0" };
const manifest = (script) => ({ "package.json": { name: "sample", scripts: { test: script }, devDependencies } });
const clicks = `
  const [name, engine] = process.argv.slice(2);
  const server = require("http").createServer((_, response) => response.end('<!doctype html><button onclick="this.textContent=6*7">Go</button>'));
  server.listen(0, async () => {
    const browser = await (engine ? require(name)[engine] : require(name)).launch({ timeout: 0 });
    const page = await browser.newPage();
    page.setDefaultTimeout(0);
    await page.goto("http://localhost:" + server.address().port);
    await page.click("button");
    console.log(name, "saw", await page.$eval("button", (button) => button.textContent));
    await browser.close();
    server.close();
  });`;
const folder = await (await sampleRegistry()).lockedRepository({ ...manifest(""), "clicks.js": clicks });
const verify = (script, verdict, instance = proofgate) => {
  commit(folder, manifest(script));
  return instance.verify(folder, verdict);
};

test("tests that launch their own Chromium get the system's", { skip }, async () => {
  const installs = "node node_modules/playwright-core/cli.js install";
  const run = await verify(`${installs} && node clicks.js playwright-core chromium && node clicks.js older-playwright chromium && node clicks.js puppeteer`, "PASS");
  assert.match(checkOf(run, "test").summary, /playwright-core saw 42\nolder-playwright saw 42\npuppeteer saw 42/);
  assert.deepEqual(run.findings, ["NO_TESTS_RAN"]);
});

test("a test that wants Firefox fails with a finding", { skip }, async () => {
  const run = await verify("node clicks.js playwright-core firefox", "FAIL");
  assert.deepEqual(run.findings, ["BROWSER_MISSING"]);
  assert.match((await proofgate.run(["show", run.id])).stdout, /does not have \(Firefox\)/);
});

test("without Chromium, a test that wants it is INCONCLUSIVE, and another failure is still a FAIL", async () => {
  const bare = new Proofgate({ home: proofgate.home, command: skip ? undefined : without("/usr/bin/chromium") });
  for (const driver of ["playwright-core chromium", "puppeteer"]) {
    const run = await verify(`node clicks.js ${driver}`, "INCONCLUSIVE", bare);
    assert.equal(run.report.reasonCode, "RUNTIME_UNAVAILABLE");
    assert.match(checkOf(run, "test").summary, /apt-get install chromium/);
  }
  await verify("false", "FAIL", bare);
});
