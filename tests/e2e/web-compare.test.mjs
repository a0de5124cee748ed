// What a comparison's page says first.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, assertSays, launch, openPage, result } from "./support/browser.mjs";
import { commitOn, sum, sumProject, sumTest } from "./support/changes.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { project } from "./support/repository.mjs";
import { Service } from "./support/service.mjs";

const proofgate = new Proofgate();
const [browser, service] = await Promise.all([launch(), Service.start(proofgate)]);
after(() => Promise.all([browser.close(), service.stop()]));

const zeros = 'const test = require("node:test");\ntest("zeros", () => {});\n';
const source = proofgate.publish("sum", { ...sumProject, "test/zero.js": zeros });
const runOf = (verdict, files, ...args) => proofgate.verify(source, verdict, ["--ref", commitOn(join(proofgate.mirror, "acme/sum"), "main", files), ...args]);
const good = await proofgate.verify(source, "PASS");
const bug = { "index.js": sum("a - b") };
const skip = { "test/zero.js": zeros.replace("test(", "test.skip(") };

async function assertCompares(page, baseline, candidate, word, tone, ...patterns) {
  await page.goto(`/compare/${baseline.id}/${candidate.id}`);
  const banner = await result(page, word);
  assert.equal(await banner.getAttribute("class"), `banner tone-${tone}`);
  await assertSays(banner, ...patterns);
}

test("a regression is red, whatever else changed", async (context) => {
  const page = await openPage(browser, context, service.url);
  await assertCompares(page, good, await runOf("FAIL", { ...bug, ...skip }), "REGRESSED", "bad", "1 new failure");
  await assertCompares(page, good, await runOf("INCONCLUSIVE", { ...bug, ...project({ test: "node --test || true" }) }), "REGRESSED", "bad");
  await assertCompares(page, good, await runOf("FAIL", bug, "--tests-from", "main"), "REGRESSED", "bad");
  await assertSays(page.getByRole("main"), "cannot be compared check by check");
  await assertAccessible(page, "compare-regressed-incompatible");
});

test("skipped, removed, edited and added tests each read differently, and lead to a proof", async (context) => {
  const page = await openPage(browser, context, service.url);
  await assertCompares(page, good, await runOf("PASS", skip), "TESTS SKIPPED", "doubt", "it is asked less");
  await assertCompares(page, good, await runOf("PASS", { "test/zero.js": null }), "TESTS REMOVED", "doubt");
  await assertCompares(page, good, await runOf("PASS", { "test/zero.js": `${zeros}test("more", () => {});\n` }), "STILL PASSING", "good", "passes 1 more test");
  const edit = { "test/sum.js": sumTest("positives", 1, 0, 1) };
  await assertCompares(page, await runOf("FAIL", bug), await runOf("PASS", { ...bug, ...edit }), "TESTS EDITED", "doubt", "from FAIL to PASS");
  const edited = await runOf("PASS", edit);
  await assertCompares(page, good, edited, "TESTS EDITED", "info", "none was skipped or removed");
  await assertAccessible(page, "compare-edited");

  await page.getByRole("link", { name: "Prove this change" }).click();
  const typed = await Promise.all(["Pull request or repository", "Base", "Change"].map((label) => page.getByLabel(label, { exact: true }).inputValue()));
  assert.deepEqual(typed, ["acme/sum", good.report.resolvedCommitSha, edited.report.resolvedCommitSha]);
});
