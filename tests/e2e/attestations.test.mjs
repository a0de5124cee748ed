import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";
import { Proofgate } from "./support/proofgate.mjs";
import { pythonTool } from "./support/python.mjs";
import { sampleRegistry } from "./support/registry.mjs";
import { git, repository, testedProject } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";

const registry = await sampleRegistry();
registry.publish("left");
const proofgate = new Proofgate({ env: registry.env, config: "[limits]\nmemory_mib = 1500\n" });
const files = testedProject();
files["package.json"].dependencies = { "@sample/left": "1.0.0" };
const folder = await registry.lockedRepository(files);
const head = git(folder, "rev-parse", "HEAD");
const run = await proofgate.verify(folder, "PASS", ["--timeout", "500"]);

const exported = async ({ id }, kind = "attestation") => (await proofgate.run(["export", id, "--as", kind])).stdout;
const statementOf = (text) => JSON.parse(Buffer.from(JSON.parse(text).payload, "base64"));
const attestation = await exported(run);
const keyFile = join(writeFiles(scratchFolder(), { "key.pem": (await proofgate.run(["keys", "export"])).stdout }), "key.pem");

const forOtherCommit = JSON.stringify({
  ...JSON.parse(attestation),
  payload: btoa(atob(JSON.parse(attestation).payload).replaceAll(head, "0".repeat(40))),
});

async function checked(input, args = [], checker = proofgate) {
  const { code, json } = await checker.json(["check", "-", ...args], { input });
  assert.equal(json.kind, "attestation");
  return [code, json.reason ?? json.verdict];
}

test("an attestation is about the commit, and carries what the run had and saw", async () => {
  const { _type, subject, predicate } = statementOf(attestation);
  assert.equal(_type, "https://in-toto.io/Statement/v1");
  assert.deepEqual(subject, [{ name: "local:project", digest: { gitCommit: head } }]);
  assert.equal(predicate.result, "PASSED");
  const { receipt, dependencies, runtime, limits, tests, findings } = predicate.proofgate;
  assert.equal(receipt.payloadHash, JSON.parse(await exported(run, "receipt")).payloadHash);
  assert.deepEqual(dependencies.packages, ["@sample/left@1.0.0"]);
  assert.equal(runtime.digest, run.report.runtimeImageDigest);
  assert.deepEqual([limits.timeoutSeconds, limits.memoryBytes], [500, 1500 * 2 ** 20]);
  assert.deepEqual([tests, findings], [{ passed: 1, failed: 0, skipped: 0 }, []]);
  assert.equal(await exported(run), attestation);
});

test("check verifies its key, its signature and its commit, in any layout", async () => {
  const saved = `\uFEFF${JSON.stringify(JSON.parse(attestation), null, 2).replaceAll("\n", "\r\n")}\r\n\r\n`;
  const elsewhere = new Proofgate();
  assert.deepEqual(await checked(saved, ["--key", keyFile, "--commit", head], elsewhere), [0, "PASS"]);
  assert.deepEqual(await checked(attestation, [], elsewhere), [4, "UNKNOWN_KEY"]);
  assert.deepEqual(await checked(attestation, ["--commit", "0".repeat(40)]), [4, "COMMIT_MISMATCH"]);
  assert.deepEqual(await checked(forOtherCommit, ["--commit", "0".repeat(40)]), [4, "INVALID_SIGNATURE"]);
});

test("a genuine attestation of a failure is no success", async () => {
  const failure = await exported(await proofgate.verify(repository(testedProject({ passes: false })), "FAIL"));
  const { result, failedTests } = statementOf(failure).predicate;
  assert.deepEqual([result, failedTests], ["FAILED", ["adds"]]);
  assert.deepEqual(await checked(failure), [1, "FAIL"]);
});

const bin = pythonTool("securesystemslib", "securesystemslib[crypto]==1.6.0");
test("securesystemslib accepts it, and rejects a changed one", () => {
  const program = `
import json, sys
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from securesystemslib.dsse import Envelope
from securesystemslib.signer import SSlibKey
envelope = json.load(sys.stdin)
key = SSlibKey.from_crypto(load_pem_public_key(open(sys.argv[1], "rb").read()), keyid=envelope["signatures"][0]["keyid"])
Envelope.from_dict(envelope).verify([key], 1)`;
  const verify = (input) => spawnSync(join(bin, "python"), ["-c", program, keyFile], { input, encoding: "utf8" });
  const { status, stderr } = verify(attestation);
  assert.equal(status, 0, stderr);
  assert.match(verify(forOtherCommit).stderr, /VerificationError/);
});
