import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Proofgate, shared } from "./support/proofgate.mjs";
import { project, repository, testedProject } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { assertSigned } from "./support/signatures.mjs";

const proofgate = new Proofgate();
const files = scratchFolder();
const passed = await proofgate.verify(repository(project({ test: "echo 'naïve \u2028 😀 \"/\\'" })), "PASS");

async function exported(run) {
  const file = join(files, `${run.id}.json`);
  assert.equal((await proofgate.run(["export", run.id, "--as", "receipt", "-o", file])).code, 0);
  return file;
}
const receiptFile = await exported(passed);
const receipt = JSON.parse(readFileSync(receiptFile));
const publicKey = (await proofgate.run(["keys", "export"])).stdout;
const keyFile = join(writeFiles(files, { "key.pem": publicKey }), "key.pem");

async function checked(checker, args, options) {
  const { code, json } = await checker.json(["check", ...args], options);
  return [code, json.reason ?? json.verdict];
}

test("Node's own crypto verifies a receipt, whose payload is exactly the contract's", () => {
  assertSigned(receipt.payload, receipt.payloadHash, receipt.signature, publicKey);
  const { id, report } = passed;
  assert.deepEqual(receipt.payload, { contractVersion: "1.0", id, report, createdAt: report.completedAt });
});

test("check follows the signed verdict and the commit", async () => {
  const { json } = await proofgate.json(["check", receiptFile]);
  assert.deepEqual(json, { kind: "receipt", valid: true, reason: null, verdict: "PASS" });
  const failed = await proofgate.verify(repository(testedProject({ passes: false })), "FAIL");
  assert.deepEqual(await checked(proofgate, [await exported(failed)]), [1, "FAIL"]);
  const commit = passed.report.resolvedCommitSha;
  assert.deepEqual(await checked(proofgate, [receiptFile, "--commit", commit.toUpperCase()]), [0, "PASS"]);
  assert.deepEqual(await checked(proofgate, [receiptFile, "--commit", failed.report.resolvedCommitSha]), [4, "COMMIT_MISMATCH"]);
  assert.equal((await proofgate.run(["check", receiptFile, "--commit", ""])).code, 2);
});

test("a receipt may be saved in any layout, and not be changed", async () => {
  const saved = "\uFEFF" + JSON.stringify(receipt, null, 2).replaceAll("\n", "\r\n") + "\r\n\r\n";
  assert.deepEqual(await checked(proofgate, ["-"], { input: saved }), [0, "PASS"]);
  const changed = saved.replace("local:project", "local:another");
  assert.deepEqual(await checked(proofgate, ["-"], { input: changed }), [4, "PAYLOAD_HASH_MISMATCH"]);
  assert.deepEqual(await checked(proofgate, ["-"], { input: "" }), [4, "INVALID_RECEIPT"]);
});

test("another machine needs the key: given, or trusted", async () => {
  const other = new Proofgate();
  assert.deepEqual(await checked(other, [receiptFile]), [4, "UNKNOWN_KEY"]);
  assert.deepEqual(await checked(other, ["--key", keyFile, receiptFile]), [0, "PASS"]);
  assert.deepEqual(await checked(other, [receiptFile, "--key", `another=${keyFile}`]), [4, "UNKNOWN_KEY"]);
  assert.equal((await other.run(["keys", "trust", keyFile])).code, 0);
  assert.deepEqual(await checked(other, [receiptFile]), [0, "PASS"]);

  const othersKey = join(writeFiles(files, { "other.pem": (await other.run(["keys", "export"])).stdout }), "other.pem");
  assert.deepEqual(await checked(proofgate, [receiptFile, "--key", othersKey]), [4, "INVALID_SIGNATURE"]);
  assert.deepEqual(await checked(proofgate, [receiptFile, "--key", othersKey, "--key", keyFile]), [0, "PASS"]);
});

test("after a rotation a new key signs and the retired one still verifies", async () => {
  const { json: rotated } = await proofgate.json(["keys", "rotate"]);
  const later = await exported(await proofgate.verify(repository(testedProject()), "PASS"));
  assert.equal(JSON.parse(readFileSync(later)).keyId, rotated.keyId);
  for (const file of [receiptFile, later]) assert.deepEqual(await checked(proofgate, [file]), [0, "PASS"]);
  const { json: keys } = await proofgate.json(["keys", "list"]);
  assert.deepEqual(keys.map(({ role, keyId }) => [role, keyId]), [["active", rotated.keyId], ["retired", receipt.keyId]]);
  const folder = join(proofgate.home, "keys");
  for (const name of readdirSync(folder)) assert.equal(statSync(join(folder, name)).mode & 0o777, 0o600);
});

const vectors = shared("vectors/proofrunner");
test("every receipt vector gives its expected result", { skip: vectors.skip }, async () => {
  const cases = JSON.parse(readFileSync(join(vectors.file, "expected.json"))).filter(({ kind }) => kind === "receipt");
  assert.ok(cases.length > 10);
  for (const { file, valid, reason } of cases) {
    const key = `test-key-a=${join(vectors.file, "keys/test-key-a.public.pem")}`;
    const { json } = await proofgate.json(["check", join(vectors.file, file), "--key", key]);
    assert.deepEqual([file, json.valid, json.reason], [file, valid, reason]);
  }
});
