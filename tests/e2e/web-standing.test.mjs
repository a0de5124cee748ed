// Each kind of result, in each place that shows one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, assertSays, launch, openPage, region, result } from "./support/browser.mjs";
import { below } from "./support/projects.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { commit, git, project, testedProject } from "./support/repository.mjs";
import { Service } from "./support/service.mjs";

const proofgate = new Proofgate();
const sqlite = (input) => execFileSync("sqlite3", ["-cmd", ".timeout 60000", join(proofgate.home, "proofgate.db")], { input });

const released = (name) => join(import.meta.dirname, "released/ignored-failure", name);
const { receipt: old } = JSON.parse(atob(JSON.parse(readFileSync(released("attestation.json"))).payload)).predicate.proofgate;
sqlite(`${readFileSync(released("sqlite.sql"))}\nUPDATE runs SET is_public = 1;`);
await proofgate.run(["keys", "trust", `${old.keyId}=${released("key.pem")}`]);

const [browser, service] = await Promise.all([launch(), Service.start(proofgate)]);
after(() => Promise.all([browser.close(), service.stop()]));

async function start(name, { ref = "main", testsFrom, isPublic = true } = {}) {
  const { body } = await service.post("/api/inspect", { contractVersion: "1.1", repositoryUrl: `https://github.com/acme/${name}`, ref: { type: "branch", value: ref }, testsFrom });
  const { repositoryUrl, requestedRef, resolvedCommitSha, selectedSkill, selectedSkillHash, testsFrom: otherCommit } = body.inspection;
  const skill = { name: selectedSkill.split("@")[0], version: "1", hash: selectedSkillHash };
  return service.start({ contractVersion: "1.1", repositoryUrl, resolvedCommitSha, resolvedRef: requestedRef, skill, testsFrom: otherCommit, public: isPublic });
}

async function finished(name, files, options) {
  if (files) proofgate.publish(name, files);
  return (await service.ended(await start(name, options))).id;
}

async function underWithdrawnKey() {
  const id = await finished("withdrawn", testedProject());
  const { keyId } = (await service.get(`/api/receipts/${id}`)).body;
  await proofgate.run(["keys", "rotate"]);
  const keys = join(proofgate.home, "keys");
  for (const file of readdirSync(keys)) if (file.startsWith(keyId)) rmSync(join(keys, file));
  return id;
}

async function cancelled() {
  for (const name of ["stopped", "waiting"]) proofgate.publish(name, project({ test: "sleep 600" }));
  const ids = [await start("stopped"), await start("waiting")];
  await service.until(ids[0], (run) => run.activeStage === "TEST");
  for (const id of ids.toReversed()) await service.post(`/api/runs/${id}/cancel`, {});
  await service.ended(ids[0]);
  return ids;
}

async function altered(name, receipt) {
  const id = await finished(name, testedProject({ passes: false }));
  sqlite(`UPDATE receipts SET receipt = ${receipt} WHERE run_id = '${id}'; UPDATE runs SET verdict = 'PASS' WHERE id = '${id}';`);
  return id;
}

const withdrawn = await underWithdrawnKey();
const passed = await finished("good", testedProject());
const [stopped, waiting] = await cancelled();
const saysPass = `replace(receipt, '"verdict":"FAIL"', '"verdict":"PASS"')`;
const notValid = ["NOT VALID", "bad"];
const noReceipt = ["no receipt", "skipped"];

/** `shown` holds everywhere, but for the places that are named. */
const kinds = {
  pass: { id: passed, shown: ["PASS", "good"] },
  "no-tests": { id: await finished("untested", project({ test: "true" })), shown: ["PASS, no tests", "doubt"] },
  "borrowed-tests": { id: await finished("borrower", testedProject(), { testsFrom: "main" }), shown: ["PASS, other tests", "doubt"], badge: noReceipt },
  "in-part": { id: await finished("mixed", { ...below("web", testedProject()), "api/pom.xml": "" }), shown: ["PASS, in part", "doubt"] },
  "beside-a-failure": { id: old.id, shown: ["INCONCLUSIVE", "doubt"] },
  "ignored-failure": { id: await finished("piping", { ...testedProject({ passes: false }), ...project({ test: "node --test | cat" }) }), shown: ["INCONCLUSIVE", "doubt"] },
  fail: { id: await finished("bad", testedProject({ passes: false })), shown: ["FAIL", "bad"] },
  cancelled: { id: stopped, shown: ["CANCELLED", "skipped"] },
  "cancelled-in-the-queue": { id: waiting, shown: ["CANCELLED", "skipped"], badge: noReceipt, hasReceipt: false },
  altered: { id: await altered("altered", `replace(${saysPass}, '"FAILED"', '"PASSED"')`), shown: notValid },
  malformed: { id: await altered("malformed", saysPass), shown: notValid },
  // The file alone is the genuine receipt of another run.
  swapped: { id: await altered("swapped", `(SELECT receipt FROM receipts WHERE run_id = '${passed}')`), shown: notValid, evidence: ["PASS", "good"] },
  "withdrawn-key": { id: withdrawn, shown: notValid },
};

const toneOf = async (locator) => (await locator.getAttribute("class")).match(/tone-(\w+)/)[1];
const lookOf = async (pill) => [await pill.textContent(), await toneOf(pill)];
const badgeTones = { "#13753f": "good", "#b9261c": "bad", "#8a5a00": "doubt", "#62666f": "skipped" };

async function badge(path) {
  const { status, text } = await service.get(`/api/badges/${path}`);
  assert.equal(status, 200, text);
  return [text.match(/<title>Proofgate: (.*?)</)[1], badgeTones[text.match(/rx="4" fill="(.*?)"/)[1]]];
}

async function bannerAt(page, address, word) {
  await page.goto(address);
  return [word, await toneOf(await result(page, word))];
}

async function evidenceLook(page, id) {
  await page.goto("/verify-evidence");
  await page.getByLabel("Drop a file here").setInputFiles({ name: "receipt.json", mimeType: "application/json", buffer: await receiptBytes(id) });
  const banner = region(page, "Result");
  const word = await banner.getByRole("heading").textContent();
  if (word === "NOT VALID") return [word, await toneOf(banner)];
  const [label, tone] = await lookOf(banner.locator(".pill"));
  assert.equal((await toneOf(banner)) === "good", tone === "good");
  return [label, tone];
}

// Past the client of the tests, which holds every answer against the schema.
const receiptBytes = async (id) => Buffer.from(await (await fetch(`${service.url}/api/receipts/${id}`)).arrayBuffer());

test("the list, the badge, the preview, both pages and the check of a file agree on each kind of result", async (context) => {
  const list = await openPage(browser, context, service.url);
  const page = await openPage(browser, context, service.url);
  for (const [kind, { id, shown, hasReceipt = true, ...expected }] of Object.entries(kinds)) {
    const { subject } = (await service.get(`/api/runs/${id}/summary`)).body;
    const row = list.getByRole("listitem").filter({ has: list.locator(`[href="/runs/${id}"]`) });
    assert.deepEqual(await lookOf(row.locator(".pill")), shown, `${kind}: the list`);
    const name = subject.repositoryUrl.replace("https://github.com/", "");
    assert.deepEqual(await badge(`${name}/${subject.resolvedCommitSha}`), expected.badge ?? shown, `${kind}: the badge`);
    for (const address of [`/runs/${id}`, `/receipts/${id}`]) {
      const { text } = await service.get(address);
      assert.equal(text.match(/og:title" content="(.*?):/)[1], shown[0], `${kind}: the preview`);
      if (shown === notValid) assert.doesNotMatch(text, /PASS|passed/);
    }
    assert.deepEqual(await bannerAt(page, `/runs/${id}`, shown[0]), shown, `${kind}: the run`);
    if (shown === notValid) assert.doesNotMatch(await page.getByRole("main").textContent(), /PASS/);
    if (["beside-a-failure", "altered", "no-tests"].includes(kind)) await assertAccessible(page, `standing-${kind}`);
    if (!hasReceipt) continue;
    assert.deepEqual(await bannerAt(page, `/receipts/${id}`, shown[0]), shown, `${kind}: the receipt`);
    assert.deepEqual(await evidenceLook(page, id), expected.evidence ?? shown, `${kind}: the file`);
  }
  await assertAccessible(list, "standing-list");
});

test("at a phone's width no standing covers the time", async (context) => {
  const page = await openPage(browser, context, service.url);
  await assertSays(region(page, "Recent runs"), "INCONCLUSIVE");
  for (const width of [320, 375]) {
    await page.setViewportSize({ width, height: 800 });
    const gaps = await page.locator(".row").evaluateAll((rows) =>
      rows.map((row) => row.querySelector("time").getBoundingClientRect().left - row.querySelector(".pill").getBoundingClientRect().right),
    );
    assert.ok(gaps.length >= Object.keys(kinds).length && Math.min(...gaps) >= 0, `${width} px: ${gaps}`);
  }
});

test("the list is searched by any part or address of a repository, and by a commit", async (context) => {
  const sha = git(join(proofgate.mirror, "acme/good"), "rev-parse", "main");
  const page = await openPage(browser, context, service.url);
  for (const typed of ["github.com/acme/good", "Acme/Good", "good", " https://github.com/acme/good.git ", "git@github.com:acme/good.git", "me/goo"]) {
    await page.getByLabel("Find by repository or commit").fill(typed);
    await Promise.all([page.waitForResponse((answer) => answer.url().endsWith(`search=${encodeURIComponent(typed.trim())}`)), page.keyboard.press("Enter")]);
    await page.locator(`[href="/runs/${passed}"]`).waitFor();
    assert.equal(await page.locator(".row").count(), 1, typed);
  }
  const found = async (search) => (await service.get(`/api/runs?search=${encodeURIComponent(search)}`)).body.runs.map(({ id }) => id);
  assert.ok((await found(sha.slice(0, 8).toUpperCase())).includes(passed));
  assert.equal((await found("github.com/acme")).length, Object.keys(kinds).length);
  for (const nothing of ["%", "g__d", "hub", sha.slice(5, 20)]) assert.deepEqual(await found(nothing), [], nothing);
});

test("a badge takes a short commit or a branch, counts no private run, and a run says which it is", async (context) => {
  const folder = join(proofgate.mirror, "acme/good");
  const good = git(folder, "rev-parse", "main");
  git(folder, "checkout", "--quiet", "-b", "fix/sum");
  const bad = commit(folder, testedProject({ passes: false }));
  const hidden = await finished("good", null, { ref: "fix/sum", isPublic: false });
  for (const ref of [bad, bad.slice(0, 7), "fix/sum", "nowhere"]) assert.deepEqual(await badge(`acme/good/${ref}`), noReceipt, ref);

  const open = await finished("good", null, { ref: "fix/sum" });
  const badges = {
    [`Acme/Good.git/${good.slice(0, 7).toUpperCase()}`]: ["PASS", "good"],
    "acme/good/main": [`PASS at ${good.slice(0, 7)}`, "good"],
    "acme/good/fix/sum": [`FAIL at ${bad.slice(0, 7)}`, "bad"],
  };
  // Naming a branch that does not contain the commit moves no badge.
  const { subject } = (await service.get(`/api/runs/${open}/summary`)).body;
  await service.ended(await service.start({ ...subject, resolvedRef: { type: "branch", value: "main" }, public: true }));
  // Nor does an older commit that the branch does contain.
  const older = await service.ended(await service.start({ ...subject, resolvedCommitSha: good, public: true }));
  assert.equal(older.verdict, "PASS");
  const page = await openPage(browser, context, `${service.url}/runs/${hidden}`);
  for (const [path, look] of Object.entries(badges)) {
    assert.deepEqual(await badge(path), look, path);
    await page.evaluate((source) => Object.assign(new Image(), { src: source }).decode(), `/api/badges/${path}`);
  }
  await assertSays(page.locator(".page-head"), "Private");
  await page.goto(`/runs/${open}`);
  await assertSays(page.locator(".page-head"), "Public");
});
