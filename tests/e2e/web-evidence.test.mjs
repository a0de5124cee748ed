// The pages that show and check what was signed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, assertSays, downloaded, launch, openPage, region, result } from "./support/browser.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { commit, git, repository, testedProject } from "./support/repository.mjs";
import { Service } from "./support/service.mjs";

const proofgate = new Proofgate();
const [browser, service] = await Promise.all([launch(), Service.start(proofgate)]);
after(() => Promise.all([browser.close(), service.stop()]));

const tests = `const test = require("node:test");\ntest("adds", () => {});\ntest("rounds prices", () => require("./price.js"));\n`;
const folder = repository({ ...testedProject(), "sum.test.js": tests, "price.js": "" }, join(proofgate.mirror, "acme/widget"));
async function publicRun(files) {
  commit(folder, files);
  return service.ended(await service.start(await service.requestFor("https://github.com/acme/widget", { public: true })));
}
const good = await publicRun({});
const broken = await publicRun({ "price.js": "throw new Error('off by a cent');" });
const weakened = await publicRun({ "sum.test.js": tests.replace(`test("rounds`, `test.skip("rounds`) });
const commitOf = (run) => run.report.resolvedCommitSha;

async function choose(page, name, buffer) {
  await page.getByLabel("Drop a file here").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
  await page.getByText(name).waitFor();
}

test("a receipt is checked in the browser, and each download passes the command that the page gives", async (context) => {
  const page = await openPage(browser, context, `${service.url}/receipts/${good.id}`);
  await assertSays(await result(page, "PASS"), "Signature checked in this browser", /Tests passed2/);
  await assertSays(page.getByRole("main"), "test code can lie", commitOf(good));
  assert.equal(
    await page.getByRole("textbox", { name: "Markdown" }).inputValue(),
    `[![Proofgate](${service.url}/api/badges/acme/widget/${commitOf(good)})](${page.url()})`,
  );
  await page.getByRole("img", { name: "badge" }).evaluate((image) => image.decode());
  await assertAccessible(page, "receipt");

  const key = await downloaded(page, "Key");
  const command = await page.getByRole("textbox", { name: "command" }).inputValue();
  for (const kind of ["Receipt", "Bundle", "Attestation"]) {
    const args = command.replace("receipt.json", await downloaded(page, kind)).replace("key.pem", key).split(" ").slice(1);
    const { code, json } = await new Proofgate().json(args);
    assert.deepEqual([code, json.kind], [0, kind.toLowerCase()]);
  }
});

test("a receipt that the server changed, signed badly or swapped shows no verdict", async (context) => {
  const [failure, success] = await Promise.all([broken, good].map(async ({ id }) => (await service.get(`/api/receipts/${id}`)).body));
  const lies = {
    PAYLOAD_HASH_MISMATCH: { ...failure, payload: { ...failure.payload, report: success.payload.report } },
    INVALID_SIGNATURE: { ...failure, signature: success.signature },
    UNKNOWN_KEY: { ...failure, keyId: "another" },
    ID_MISMATCH: success,
  };
  const page = await openPage(browser, context, `${service.url}/receipts/${broken.id}`);
  await result(page, "FAIL");
  for (const [fault, json] of Object.entries(lies)) {
    await page.route(`**/api/receipts/${broken.id}`, (route) => route.fulfill({ json }));
    await page.reload();
    await assertSays(await result(page, "NOT VALID"), fault);
    assert.doesNotMatch(await page.getByRole("main").textContent(), /PASS|FAIL/);
  }
  await assertAccessible(page, "receipt-forged");
});

test("a comparison shows new and resolved failures, and weakened tests before all else", async (context) => {
  const page = await openPage(browser, context, `${service.url}/compare/${good.id}/${broken.id}`);
  await assertSays(await result(page, "REGRESSED"), "from PASS to FAIL");
  await assertSays(region(page, "New failures"), "rounds prices");
  await assertAccessible(page, "compare-regressed");
  await page.getByRole("link", { name: "Swap sides" }).click();
  await result(page, "FIXED");
  await assertSays(region(page, "No longer failing"), "rounds prices");

  await page.goto(`/runs/${weakened.id}`);
  await page.getByRole("link", { name: "Compare with previous" }).click();
  await assertSays(await result(page, "TESTS SKIPPED"), "from FAIL to PASS");
  await assertSays(page.getByRole("main"), /TESTS_SKIPPED.*Baseline/, /perhaps because the tests changed.*rounds prices/);
  await assertAccessible(page, "compare-weakened");
});

test("a run of another commit's tests is marked on every page, and is offered no badge", async (context) => {
  git(folder, "checkout", "--quiet", "-b", "later", commitOf(good));
  commit(folder);
  const { id } = await proofgate.verify("acme/widget", "PASS", ["--ref", "later", "--tests-from", commitOf(good)]);
  assert.match((await service.get(`/receipts/${id}`)).text, /<title>PASS, other tests: acme\/widget at \w{7}, with the tests of \w{7}</);

  const page = await openPage(browser, context, service.url);
  await assertSays(page.getByRole("listitem").filter({ has: page.locator(`[href="/runs/${id}"]`) }), "With another commit's tests");
  await page.goto(`/receipts/${id}`);
  await assertSays(await result(page, "PASS, other tests"), "The commit's own tests were not run", commitOf(good));
  assert.match(await page.getByRole("textbox", { name: "command" }).inputValue(), / --tests-from \w{40}$/);
  await assertAccessible(page, "receipt-borrowed");
  assert.equal(await region(page, "Badge").count(), 0);
  const receipt = readFileSync(await downloaded(page, "Receipt"));
  await page.getByRole("link", { name: "Verify evidence" }).click();
  await choose(page, "receipt.json", receipt);
  await assertSays(await result(page, "VALID RECEIPT"), "The tests are not its own");

  await page.goto(`/compare/${good.id}/${id}`);
  await result(page, "NOT COMPARABLE");
  await assertSays(page.getByRole("main"), "followed different skills");
  await assertAccessible(page, "compare-incompatible");
});

test("a good bundle is valid, and a damaged one is not, with the reason", async (context) => {
  const { bytes } = await service.get(`/api/receipts/${good.id}/bundle`);
  const page = await openPage(browser, context, `${service.url}/verify-evidence`);
  await choose(page, "good.zip", bytes);
  await assertSays(await result(page, "VALID BUNDLE"), "its verdict is PASS", commitOf(good));
  await assertAccessible(page, "evidence-valid");

  const dataTransfer = await page.evaluateHandle((cut) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(cut)], "damaged.zip"));
    return transfer;
  }, [...bytes.subarray(0, -9)]);
  await page.getByText("Drop a file here").dispatchEvent("drop", { dataTransfer });
  await assertSays(await result(page, "NOT VALID"), "The archive is damaged", "INVALID_ARCHIVE");
  await assertAccessible(page, "evidence-damaged");

  await choose(page, "huge.zip", Buffer.alloc(4 * 2 ** 20 + 1));
  await assertSays(page.getByRole("main").getByRole("alert"), "4 MiB at most");
});
