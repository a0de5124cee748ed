// The tests and the projects on a run's page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, assertSays, button, launch, openPage, region, result } from "./support/browser.mjs";
import { below } from "./support/projects.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { sampleRegistry } from "./support/registry.mjs";
import { project } from "./support/repository.mjs";
import { Service } from "./support/service.mjs";

const registry = await sampleRegistry();
registry.publish("moving");
const proofgate = new Proofgate({ env: registry.env });
const [browser, service] = await Promise.all([launch(), Service.start(proofgate)]);
after(() => Promise.all([browser.close(), service.stop()]));

const prices = `const { describe, it } = require("node:test");
const { fail } = require("node:assert");
describe("cart", () => {
  it("adds", () => {});
  it("rounds", () => fail("the cart is off by a cent"));
  it.skip("ships abroad");
});
for (let number = 0; number < 60; number++) it("filler " + number, () => {});
describe("invoice", () => it("rounds", () => fail("the invoice is off by a euro")));
`;

/** The marked line of the log and the 12 after it, once it is inside the log's pane. */
async function atMarkedLine(page) {
  await page.waitForFunction(() => {
    const [line, pane] = [".log-line.current", ".log-pane"].map((selector) => document.querySelector(selector)?.getBoundingClientRect());
    return line && line.top >= pane.top && line.bottom <= pane.bottom;
  });
  return (await page.locator(".log-line.current, .log-line.current ~ *").allTextContents()).slice(0, 13).join("\n");
}

test("failures come first with their messages, the log opens at each, and what was not run is named", async (context) => {
  const unpinned = project({ test: "node --test --test-reporter=spec" }, { "prices.test.js": prices });
  delete unpinned["package-lock.json"];
  const files = { ...below("shop", project({ test: "node --test --test-reporter=tap; seq 300; exit 1" }, { "prices.test.js": prices })), ...below("till", unpinned), "api/pom.xml": "" };
  const { id } = await proofgate.verify(proofgate.publish("market", files), "FAIL");
  const page = await openPage(browser, context, `${service.url}/runs/${id}`);
  await result(page, "FAIL");
  const [tests, failures, projects] = [region(page, "Tests"), region(page, "Failed tests").getByRole("listitem"), region(page, "Projects")];
  await assertSays(tests, /All 128Failed 4Skipped 2Passed 122/, /off by a euro.*ships abroad.*skipped.*adds/s);
  await assertSays(failures.first(), "cart > rounds", "shop/prices.test.js", "the cart is off by a cent");
  await assertSays(projects, /javascript in shop failed61 passed, 2 failed, 1 skipped/, /maven in api Not run/);
  assert.match(await atMarkedLine(page), /^ *not ok 2 - rounds\n.*off by a cent/s, "the log opens at the first failure");
  await assertAccessible(page, "run-tests");

  const expected = [/^ *not ok 2 - rounds\n.*off by a cent/s, /^ *not ok 1 - rounds\n.*off by a euro/s, /^ *✖ rounds.*\n.*off by a cent/, /^ *✖ rounds.*\n.*off by a euro/];
  for (const [index, lines] of [...expected.entries()].toReversed()) {
    await failures.nth(index).getByRole("link", { name: "Show in the log" }).click();
    assert.match(await atMarkedLine(page), lines);
    assert.ok(await page.locator(".log-line.current").evaluate((line) => line.getBoundingClientRect().bottom <= window.innerHeight));
  }

  await button(page, "Only its tests: javascript in till").click();
  await assertSays(tests, /All 64Failed 2/);
  await page.getByLabel("Search the tests").fill("EURO invoice");
  await assertSays(tests, /All 1Failed 1/, "till/prices.test.js");
  await button(page, "Skipped 0").click();
  await assertSays(tests, "No test matches");
  await page.getByLabel("Search the tests").fill("");
  await assertSays(page.getByRole("group", { name: "Skipped and passed tests" }).getByRole("listitem"), "cart > ships abroad");
});

test("results on many pages are all listed and searched, with few of them in the document", async (context) => {
  const write = `const lines = Array.from({ length: 12000 }, (_, number) => JSON.stringify({
      file: "cases.txt", name: "case " + String(number).padStart(5, "0"), outcome: number % 100 ? "passed" : "failed", message: "wrong at " + number + "." }));
    require("node:fs").writeFileSync(process.env.PROOFGATE_REPORTS + "/cases.jsonl", lines.join("\\n"));
    process.exit(1);`;
  const { id } = await proofgate.verify(proofgate.publish("many", project({ test: "node write.js" }, { "write.js": write })), "FAIL");
  const { body: first } = await service.get(`/api/runs/${id}/tests`);
  assert.ok(first.nextCursor && first.tests.length < 6000, "an answer has one stored page");
  assert.deepEqual((await service.get(`/api/runs/${id}/tests?cursor=nowhere`)).body.tests, []);

  const page = await openPage(browser, context, `${service.url}/runs/${id}`);
  const [tests, failures] = [region(page, "Tests"), region(page, "Failed tests").getByRole("listitem")];
  await assertSays(tests, "All 12,000Failed 120");
  await assertSays(region(page, "Projects"), "None were downloaded");
  await button(page, "Show 50 more of 115 that failed").click();
  await assertSays(failures.nth(54), "wrong at 5400.");
  await page.getByRole("group", { name: "Skipped and passed tests" }).evaluate((pane) => pane.scrollTo({ top: pane.scrollHeight }));
  await page.getByText("case 11999").waitFor();
  assert.ok((await page.locator(".test-row").count()) < 100);

  await page.getByLabel("Search the tests").fill("case 119");
  await assertSays(tests, "Failed 1S");
  await assertSays(failures, "wrong at 11900.");
  await failures.getByRole("link").click();
  await assertSays(region(page, "Log").getByRole("alert"), "no line with this test's name");
  await assertAccessible(page, "run-tests-searched");
});

test("tests that only a summary counted, and dependencies that nothing pins, are said to be so", async (context) => {
  const files = project({ test: "echo '  3 passing (5ms)'" }, {}, { dependencies: { "@sample/moving": "^1.0.0" } });
  delete files["package-lock.json"];
  const { id } = await proofgate.verify(proofgate.publish("loose", files), "PASS");
  const page = await openPage(browser, context, `${service.url}/runs/${id}`);
  await assertSays(region(page, "Tests"), "Counted and not listed: 3 tests. A script printed only a summary");
  await assertSays(region(page, "Projects"), "Not pinned. Those of package.json");
  await assertAccessible(page, "run-unpinned");

  const pinned = await proofgate.verify(await registry.lockedRepository(files), "PASS");
  await page.goto(`/runs/${pinned.id}`);
  await assertSays(region(page, "Projects"), "Pinned by package-lock.json: 1 package.");
});
