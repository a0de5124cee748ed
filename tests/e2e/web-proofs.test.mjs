// The pages that start, follow and check a proof. The service is on PostgreSQL, and GitHub is git's own server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible, assertSays, button, downloaded, launch, markup, openPage, region, result } from "./support/browser.mjs";
import { commitOn, prove, sum, sumFix, sumProject, sumTest } from "./support/changes.mjs";
import { GitHub, pullRequest } from "./support/github.mjs";
import { Postgres, sql } from "./support/postgres.mjs";
import { eventually, Proofgate } from "./support/proofgate.mjs";
import { commit, git, project, repository } from "./support/repository.mjs";
import { assertError, Service } from "./support/service.mjs";

const [github, postgres] = await Promise.all([GitHub.start(), Postgres.start()]);
const database = (await postgres.addDatabase())();
const proofgate = new Proofgate({ env: { PROOFGATE_DATABASE: database, PROOFGATE_GIT_MIRROR: github.url } });
const [browser, service] = await Promise.all([launch(), Service.start(proofgate)]);
after(() => Promise.all([browser.close(), service.stop()]));

const folder = github.publish("acme/sum", sumProject);
const forkPoint = git(folder, "rev-parse", "main");
const fix = pullRequest(folder, 7, () => commit(folder, sumFix));
// Against this tip, the pull request would seem to remove a test.
commit(folder, { "test/zero.js": sumTest("zeros", 0, 0, 0) });

async function startProof(page, source, { change = "", base = "" } = {}) {
  await button(page, "Prove a change").click();
  await page.getByLabel("Pull request or repository").fill(source);
  await page.getByLabel("Change", { exact: true }).fill(change);
  await page.getByLabel("Base", { exact: true }).fill(base);
  await button(page, "Start the proof").click();
}

const idIn = (page) => page.url().split("/").at(-1);
const rowOf = (page, name) => region(page, "Every test, before and after").getByRole("row").filter({ hasText: name });
const previewOf = async (id, client = service) => (await client.get(`/proofs/${id}`)).text.match(/<title>(.*?)</)[1];
const submit = (request) => service.submit({ contractVersion: "1.1", ...request }, undefined, "/api/proofs");
const cancel = async (id) => (await service.post(`/api/proofs/${id}/cancel`, {})).body;

let proven;

test("a commit is inspected and run, its receipt is checked, and a pull request is proved against its merge base", async (context) => {
  const page = await openPage(browser, context, service.url);
  await page.getByLabel("GitHub repository").fill("acme/sum");
  await page.getByLabel("Branch, tag or commit").fill(forkPoint);
  await button(page, "Inspect").click();
  await assertSays(region(page, "Inspection"), "node --test");
  await button(page, "Start the run").click();
  await result(page, "PASS");
  await page.getByRole("link", { name: "Signed receipt" }).click();
  await assertSays(await result(page, "PASS"), "Signature checked in this browser");

  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await startProof(page, "https://github.com/acme/sum/pull/8");
  await assertSays(page.getByRole("main").getByRole("alert"), "has no pull request 8");
  await assertAccessible(page, "home-proof");
  await startProof(page, "https://github.com/acme/sum/pull/7/files");
  await assertSays(await result(page, "PROVEN"), "1 test fails without the change; 1 still passes.", "Signature checked in this browser");
  proven = idIn(page);
  await assertSays(region(page, "What was signed"), fix, forkPoint, /Not signed: the table of every test/);
  await assertSays(region(page, "Proving tests"), /Before: FAILED.*After: PASSED.*negatives/, "3 == 1");
  await assertSays(region(page, "Runs that it rests on"), "The base Reused");
  await assertSays(rowOf(page, "negatives"), /FAILEDPASSED$/);
  await assertSays(rowOf(page, "positives"), /PASSEDPASSED$/);
  await assertSays(region(page, "Every test, before and after"), "of 2 tests");
  await assertAccessible(page, "proof-proven");
  assert.equal(await previewOf(proven), `PROVEN: acme/sum at ${fix.slice(0, 7)}, over ${forkPoint.slice(0, 7)}`);

  const [attestation, key] = [await downloaded(page, "Attestation"), await downloaded(page, "Key")];
  const command = await page.getByRole("textbox", { name: "command" }).inputValue();
  const { code, stdout } = await new Proofgate().run(command.replace("proof.json", attestation).replace("key.pem", key).split(" ").slice(1));
  assert.equal(code, 0);
  assert.match(stdout, new RegExp(`^PROVEN .*from ${forkPoint} to ${fix}.*Proving: negatives`, "s"));

  await rowOf(page, "negatives").getByRole("link", { name: "FAILED" }).click();
  await assertSays(page.getByRole("main"), /^Run.*negatives/s);
  await page.getByRole("link", { name: "Verify evidence" }).click();
  await page.getByLabel("Drop a file here").setInputFiles({ name: "proof.json", mimeType: "application/json", buffer: readFileSync(attestation) });
  await assertSays(await result(page, "VALID PROOF"), "its verdict is PROVEN", "1 test fails without the change", "Proving: negatives", forkPoint);
  await assertAccessible(page, "evidence-proof");
});

test("a proof shows its progress, and cancelling it ends its run too", async (context) => {
  const change = commitOn(folder, forkPoint, project({ test: "sleep 600" }));
  const page = await openPage(browser, context, service.url);
  await startProof(page, "acme/sum", { change, base: "main" });
  await assertSays(await result(page, "RUNNING"), "Running the change.");
  await assertSays(region(page, "This run"), "Test running");
  await assertAccessible(page, "proof-running");
  const { waitingFor } = (await service.get(`/api/proofs/${idIn(page)}`)).body;
  assertError(await service.get(`/api/proofs/${idIn(page)}/tests`), 404, "RECEIPT_NOT_FOUND");
  await button(page, "Cancel the proof").click();
  await assertSays(await result(page, "CANCELLED"), "The proof was cancelled", "says nothing about the change", "Signature checked");
  await assertAccessible(page, "proof-cancelled");
  const run = await service.ended(waitingFor);
  assert.equal(run.systemError?.code ?? run.report.reasonCode, "CANCELLED");
  assert.equal((await cancel(proven)).verdict, "PROVEN", "one that has ended stays");
});

test("the merge base is from a pull request's own target, and from before its merge", async () => {
  const other = github.publish("acme/branches", { "a.txt": "" });
  const start = git(other, "rev-parse", "main");
  const baseOf = async (source, ref) => {
    const { body } = await submit({ source, ref });
    return body.error?.message ?? (await cancel(body.proof.id)).base.commit;
  };
  const release = commitOn(other, start, { "b.txt": "" });
  const backport = commitOn(other, release, { "c.txt": "" });
  git(other, "update-ref", "refs/pull/1/head", backport);
  git(other, "update-ref", "refs/pull/1/merge", git(other, "commit-tree", "-p", release, "-p", backport, "-m", "Merge", `${backport}^{tree}`));
  const merged = pullRequest(other, 2, () => commit(other, { "d.txt": "" }) && commit(other, { "e.txt": "" }));
  commit(other, { "f.txt": "" });
  git(other, "merge", "--quiet", "--no-edit", merged);
  assert.equal(await baseOf("github.com/acme/branches/pull/1"), release);
  assert.equal(await baseOf("github.com/acme/branches/pull/2"), start);
  assert.equal(await baseOf("acme/branches", backport), start);
  assert.match(await baseOf("acme/branches", "main"), /is a part of the branch main.*Name its base/);
  assert.match(await baseOf("acme/branches", start), /is a part of the branch main/);
});

test("proofs from the command line are found, with each disputed test's diff, and many tests in pages", async (context) => {
  const many = `for (let n = 0; n < 300; n += 1) require("node:test")("case " + n, () => require("node:assert").ok(require("../index.js").sum(n, 0) < 300, ${JSON.stringify(markup)}));\n`;
  const local = repository({ ...sumProject, "test/many.js": many });
  const skipped = sumTest("positives", 1, 2, 3).replace('")("', '").skip("');
  const review = await prove(proofgate, "REVIEW", local, "--base", "main", "--ref", commitOn(local, "main", { "index.js": sum("a"), "test/sum.js": `${skipped}// ${markup}\n` }));
  const broken = await prove(proofgate, "BROKEN", local, "--base", "main", "--ref", commitOn(local, "main", { "index.js": sum("a < 100 ? a + b : 300") }));

  for (const search of ["%00?", "%FF", "%25", "hub"]) assert.deepEqual((await service.get(`/api/proofs?search=${search}`)).body.proofs, []);

  const page = await openPage(browser, context, service.url);
  const list = region(page, "Recent proofs");
  await assertSays(list, /BROKEN.*200 new failures.*REVIEW.*CANCELLED/);
  await assertAccessible(page, "home-proofs");
  await list.getByRole("link", { name: "Older" }).click();
  await assertSays(list, /PROVEN.*acme\/sum.*Pull request 7/);
  await list.getByLabel("Find a proof").fill(review.change.commit.slice(0, 8).toUpperCase());
  await page.keyboard.press("Enter");
  await assertSays(list.getByRole("list"), /^REVIEW/);
  await list.getByRole("link", { name: review.repositoryUrl }).click();
  await assertSays(await result(page, "REVIEW"), "1 test was changed, skipped or removed: positives");
  await assertSays(region(page, "Disputed tests"), "positives", "1 == 3");
  const diffs = region(page, "What the change did to the tests");
  assert.deepEqual(await diffs.getByRole("insertion").allTextContents(), [`+${skipped.trim()}`, `+// ${markup}`]);
  await assertSays(diffs.getByRole("deletion"), '("positives"');
  await assertSays(region(page, "Every test, before and after").getByRole("row").nth(1), /^positives.*The base's version, on the change: FAILED.*PASSEDSKIPPED$/s);
  await assertAccessible(page, "proof-review");

  await page.goto(`/proofs/${broken.id}`);
  await assertSays(await result(page, "BROKEN"), "200 new failures");
  await assertSays(region(page, "Broken tests"), markup);
  const table = region(page, "Every test, before and after");
  await assertSays(table, "1 to 15 of 301 tests");
  await assertAccessible(page, "proof-broken");
  await button(page, "Show all 200").click();
  await assertSays(region(page, "Broken tests"), "case 299");
  await button(table, "Next").click();
  await assertSays(table, "16 to 30 of 301 tests");
  await table.getByLabel("Find a test").fill("CASE 29");
  await page.keyboard.press("Enter");
  await assertSays(table, /case 299.*PASSEDFAILEDcase 29 .*PASSEDPASSED1 to 11 of 11 tests/s);
});

test("a proof that was altered or swapped in storage is NOT VALID on its page, in the list and in its preview", async (context) => {
  const { id } = (await service.get("/api/proofs?search=local:")).body.proofs[0];
  const [own, other] = await Promise.all([id, proven].map(async (each) => (await service.get(`/api/proofs/${each}/attestation`)).body));
  const altered = (from, to) => ({ ...own, payload: btoa(atob(own.payload).replaceAll(from, to)) });
  const lies = [
    ["INVALID_SIGNATURE", altered("BROKEN", "PROVEN")],
    ["UNKNOWN_KEY", altered('"keyId":"pg-', '"keyId":"pg-0')],
    ["INVALID_ATTESTATION", { ...own, payload: "?" }],
    ["ID_MISMATCH", other],
    ["ID_MISMATCH", (await service.get(`/api/receipts/${(await service.get(`/api/proofs/${id}`)).body.runs[0].id}/attestation`)).body],
  ];
  const store = (json) => sql(database, "UPDATE proofgate.proofs SET attestation = :'text' WHERE id = :'id'", { id, text: JSON.stringify(json) });
  const page = await openPage(browser, context, service.url);
  for (const [fault, json] of lies) {
    await store(json);
    await page.goto(`/proofs/${id}`);
    await assertSays(await result(page, "NOT VALID"), fault);
    assert.doesNotMatch(await page.getByRole("main").textContent(), /PROVEN|BROKEN|case|negatives|local:/);
    assert.equal(await previewOf(id), "NOT VALID: a Proofgate proof");
    const { body } = await service.get(`/api/proofs/${id}`);
    assert.deepEqual([body.genuine, body.verdict], [false, null]);
  }
  await assertAccessible(page, "proof-forged");
  await page.goto("/");
  await assertSays(region(page, "Recent proofs").getByRole("listitem").first(), /^NOT VALID/);

  // Only the signed payload is shown, whatever else the server says.
  await store(own);
  const { body: state } = await service.get(`/api/proofs/${proven}`);
  await page.route(`**/api/proofs/${id}`, (route) => route.fulfill({ json: { ...state, id } }));
  await page.goto(`/proofs/${id}`);
  await result(page, "BROKEN");
  assert.doesNotMatch(await page.getByRole("main").textContent(), /PROVEN|acme\/sum/);
  await page.route("**/api/receipt-keys/*", (route) => route.fulfill({ status: 500, json: { error: { message: "Failed.", retryable: false } } }));
  await page.reload();
  await result(page, "NOT CHECKED");
});

test("once there are tokens, a public proof shows no private run's results, and only its caller cancels it", async (context) => {
  const [owner, other] = [service.as(await proofgate.addToken("owner")), service.as(await proofgate.addToken("other"))];
  await eventually(async () => (await service.get("/api/proofs")).status === 401);
  assert.equal(await previewOf(proven), "Proofgate");
  const request = await owner.requestFor("https://github.com/acme/sum");
  await owner.ended(await owner.start(request));
  const ref = commitOn(folder, "main", { "notes.txt": "" });
  const { id } = (await owner.submit({ contractVersion: "1.1", source: "acme/sum", base: "main", ref, public: true }, undefined, "/api/proofs")).body.proof;
  assertError(await other.post(`/api/proofs/${id}/cancel`, {}), 403, "INVALID_REQUEST", "NOT_ALLOWED");

  const page = await openPage(browser, context, `${service.url}/proofs/${id}`);
  await assertSays(await result(page, "HOLDS"), "none tells the change from the base");
  await assertSays(region(page, "Every test, before and after"), "Left out: the results of 1 private run", /zeros.*No resultPASSED/);
  await assertAccessible(page, "proof-holds");
  await page.goto(`/proofs/${proven}`);
  await assertSays(page.getByRole("main"), "The proof is private, or does not exist");
});
