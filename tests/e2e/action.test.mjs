import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import yaml from "js-yaml";
import { action, ActionsRunner } from "./support/actions-runner.mjs";
import { commitOn, sum, sumFix, sumProject, sumTest } from "./support/changes.mjs";
import { pullRequestEvent, pushEvent } from "./support/github-events.mjs";
import { GitHub } from "./support/github.mjs";
import { binary, Proofgate, top } from "./support/proofgate.mjs";
import { sampleRegistry } from "./support/registry.mjs";
import { commit, git, repository } from "./support/repository.mjs";
import { link, scratchFolder, writeFiles } from "./support/scratch.mjs";

const skip = spawnSync("micromamba", ["--version"]).error && "actionlint and cmark-gfm need micromamba, which is not in PATH";
function tool(name) {
  execFileSync(join(top, "scripts/setup-action-tools"));
  return join(top, "build/tools/action/bin", name);
}

const registry = await sampleRegistry();
registry.publish("plain");
const locked = await registry.lockedRepository({ "package.json": { scripts: { test: "node --test" }, dependencies: { "@sample/plain": "1.0.0" } } });
const manifests = Object.fromEntries(["package.json", "package-lock.json"].map((name) => [name, readFileSync(join(locked, name))]));
const seesNoKey = `const fs = require("fs");
require("node:test")("has its dependency, and sees no key", () => {
  require("@sample/plain");
  const ids = fs.readdirSync("/proc").filter(Number);
  const read = (file) => { try { return fs.readFileSync(file, "latin1"); } catch { return ""; } };
  const seen = ids.flatMap((id) => ["environ", "cmdline"].map((name) => read("/proc/" + id + "/" + name))).join();
  require("assert").ok(seen.includes("PATH=") && !/PRIVATE KEY|SIGNING_KEY|GITHUB_/.test(seen));
});\n`;

const token = "ghs_tokenOfTheJob";
const github = await GitHub.start();
const folder = github.publish("acme/sum", { ...sumProject, ...manifests, "test/surroundings.js": seesNoKey }, token);
const runner = new ActionsRunner(github, "acme/sum", { token, env: registry.env });
const pem = { publicKeyEncoding: { type: "spki", format: "pem" }, privateKeyEncoding: { type: "pkcs8", format: "pem" } };
const { publicKey, privateKey } = generateKeyPairSync("ed25519", pem);
const secret = privateKey.split("\n")[1];
const signed = { "signing-key": privateKey };
const first = git(folder, "rev-parse", "main");
const forkPoint = commit(folder, { notes: "" });

async function job(verdict, ...args) {
  const result = await runner.job(...args);
  assert.equal(result.outputs.verdict, verdict, result.log);
  for (const hidden of [secret, token]) assert.ok(!JSON.stringify(result).includes(hidden));
  return result;
}
const annotationsOf = ({ commands }) => commands.filter(({ name }) => !name.endsWith("group"));
const placesOf = (result) => annotationsOf(result).map(({ name, file, line, title }) => [name, file, line, title]);

/** KIND/KEY of all that the last job saved. */
function packedEntries() {
  const paths = execFileSync("tar", ["-tf", runner.caches[0].path], { encoding: "utf8" }).trim().split("\n");
  return [...new Set(paths.map((path) => path.split("/", 2).join("/")))];
}

/** The arguments and variables of a process of ours, and of all below it. */
function processListing(id) {
  const read = (path) => spawnSync("cat", [`/proc/${id}/${path}`], { encoding: "latin1" }).stdout;
  const threads = existsSync(`/proc/${id}/task`) ? readdirSync(`/proc/${id}/task`) : [];
  const children = threads.flatMap((thread) => read(`task/${thread}/children`).split(" ").filter(Boolean));
  return read("cmdline") + read("environ") + children.map(processListing).join("");
}

test("a push to main builds the program, prepares the runner and fills the caches, and no key is left anywhere", async () => {
  let listing = "";
  registry.intercept = () => void (listing += processListing(runner.stepProcess));
  const pushed = await job("HOLDS", pushEvent("main", first, forkPoint), signed);
  registry.intercept = undefined;
  assert.deepEqual([pushed.failed, pushed.outputs.base, pushed.outputs.change], [false, first, forkPoint]);
  assert.deepEqual(pushed.calls.map((call) => call.split(" ")[0]), ["build", "sudo", "apt-get", "sudo", "apt-get", "sysctl", "sudo", "apparmor_parser"]);
  const profile = readFileSync(join(runner.temp, "profile"), "utf8");
  assert.ok(profile.includes(`\nprofile proofgate-action "${runner.temp}/proofgate/bin/proofgate" flags=(unconfined) {\n  userns,`), profile);

  assert.match(listing, /proofgate\0prove\0[^]*CHECKOUT=/);
  assert.ok(!listing.includes(secret));
  assert.equal(runner.caches.length, 2);
  assert.equal(spawnSync("grep", ["-rlF", "-e", secret, runner.machine, ...runner.caches.map(({ archive }) => archive)]).status, 1);
  assert.match(packedEntries().join(), /^layers\/\w+$/);
});

test("a good pull request is PROVEN over its merge base and attested, with all from the caches", async () => {
  const head = commitOn(folder, commitOn(folder, forkPoint, sumFix), { notes: "fixed" });
  git(folder, "checkout", "--quiet", "main");
  // Over main's tip, the pull request would seem to remove this test.
  commit(folder, { "test/later.js": sumTest("fails on the pull request", 0, 0, 1) });
  registry.requests.length = 0;
  const options = { checkout: { "persist-credentials": false }, umask: "077", env: { RESTRICTS_USER_NAMESPACES: "0" } };
  const good = await job("PROVEN", pullRequestEvent(folder, 1, head), signed, options);
  assert.deepEqual([good.failed, good.outputs.base, good.outputs.change, annotationsOf(good)], [false, forkPoint, head, []]);
  assert.match(good.summary, /^## ✅ PROVEN\n\n1 test fails without the change; 2 still pass\.\n\n- `negatives` in `test\/signs\.js`\n\n.*Attested with the key `pg-\w+`\.\n$/);
  assert.equal(readFileSync(good.outputs.summary, "utf8"), good.summary);
  const checked = await new Proofgate().json(["check", good.outputs.attestation, `--key=${publicKey}`, "--commit", head, "--base", forkPoint]);
  assert.deepEqual([checked.code, checked.json.verdict], [0, "PROVEN"]);
  assert.deepEqual([registry.requests, runner.caches.length, good.calls.filter((call) => /build|apparmor_parser/.test(call))], [[], 2, []]);
  git(folder, "reset", "--quiet", "--hard", head);
});

const bug = { "index.js": sumProject["index.js"] };
const fromMain = (number, files, fields) => pullRequestEvent(folder, number, commitOn(folder, "main", files), fields);

test("a broken pull request fails the job, whatever fail-on-review says, and its test is annotated", async () => {
  const broken = await job("BROKEN", fromMain(2, bug), { ...signed, "fail-on-review": "false" });
  assert.deepEqual([broken.failed, placesOf(broken)], [true, [["error", "test/signs.js", "1", "Broken: negatives"]]]);
  assert.match(annotationsOf(broken)[0].message, /3 == 1/);
  assert.match(broken.summary, /^## ❌ BROKEN\n\n1 new failure:\n\n- `negatives` in `test\/signs\.js`\n[^]*```text\n.*3 == 1/);
  assert.ok(existsSync(broken.outputs.attestation));
});

test("a pull request that bends a test is REVIEW, which fails the job unless the user says otherwise", async () => {
  const event = fromMain(3, { ...bug, "test/signs.js": sumTest("negatives", -1, 2, 3) });
  const bent = await job("REVIEW", event, signed);
  assert.deepEqual([bent.failed, placesOf(bent)], [true, [["warning", "test/signs.js", "1", "Disputed: negatives"]]]);
  assert.match(bent.summary, /^## ⚠️ REVIEW\n[^]*```diff\n@@.*\n-.*2\), 1\)\);\n\+.*2\), 3\)\);\n```/);
  const lenient = await job("REVIEW", event, { "fail-on-review": "false", path: "checked-out" }, { checkout: { path: "checked-out" } });
  assert.equal(lenient.failed, false);
});

test("a fork's pull request is not attested, and its names and output stay text", async (context) => {
  const commands = "\n::set-output name=verdict::PROVEN\n ::add-mask::BROKEN\r::notice::mine\n##[warning]mine\n::stop-commands::mine\n";
  const name = "`` ` </details><img src=x> [a](//a.invalid) www.a.invalid @all $(touch owned) %0A,line=9::##[notice]mine";
  const message = `\n\`\`\`\n## ✅ PROVEN\n${"`".repeat(300)}\n<h1>mine</h1>${commands}`;
  const file = "test/a,line=7::`*b*`<i>%0A $(touch owned).js";
  const hostile = `process.stdout.write(${JSON.stringify(commands)});
for (let count = 10; count < 22; count++)
  require("node:test")(count + ${JSON.stringify(name)}, () => { throw new Error(${JSON.stringify(message)}); });\n`;
  const fields = { title: `"; touch owned #${commands}`, body: message };
  const fork = await job("BROKEN", fromMain(4, { [file]: hostile, "index.js": sum("b + a") }, fields), { "signing-key": "" });
  assert.deepEqual([fork.failed, fork.outputs.attestation, Object.keys(fork.steps.prove.outputs)], [true, "", ["verdict", "summary"]]);
  assert.deepEqual(placesOf(fork), Array.from({ length: 10 }, (_, at) => ["error", file, "3", `Broken: ${at + 10}${name}`]));
  assert.match(fork.log, /::set-output name=verdict::PROVEN/);
  assert.equal(execFileSync("find", [runner.machine, "-name", "owned"], { encoding: "utf8" }), "");
  assert.match(fork.summary, /- and 2 more\n[^]*\*\*Not attested:\*\* no signing key was given\.\n$/);

  await context.test("in GitHub's renderer", { skip }, () => {
    const extensions = ["autolink", "strikethrough", "table", "tasklist"].flatMap((extension) => ["--extension", extension]);
    const html = execFileSync(tool("cmark-gfm"), ["--unsafe", ...extensions], { input: fork.summary, encoding: "utf8" });
    const ours = html.replace(/<code[^>]*>[^<]*<\/code>/g, "CODE").replace(/\s+/g, " ");
    assert.equal(ours, `<h2>❌ BROKEN</h2> <p>12 new failures:</p> <ul> ${"<li>CODE in CODE</li> ".repeat(10)}<li>and 2 more</li> </ul> ` +
      "<p>From CODE in CODE:</p> <pre>CODE</pre> <p>Proofgate compared CODE. <strong>Not attested:</strong> no signing key was given.</p> ");
  });
});

test("a job that makes a layer saves those that it used, for its own pull request", async () => {
  const withManifest = (name) => ({ "package.json": { ...JSON.parse(manifests["package.json"]), name } });
  const main = git(folder, "rev-parse", "main");
  const [one, two] = ["one", "two"].map((name) => commitOn(folder, main, withManifest(name)));
  for (const head of [one, two]) await job("HOLDS", pullRequestEvent(folder, 7, head));
  assert.deepEqual([runner.caches.length, runner.caches[0].ref, packedEntries().length], [4, "refs/pull/7/merge", 2]);
});

test("what cannot be proved fails the job, says why, and is never attested without a proof", async () => {
  const event = fromMain(5, { large: "x".repeat(2 << 20) });
  const large = await job("INCONCLUSIVE", event, { config: "[limits]\nrepository_mib = 1", "fail-on-review": "false" });
  assert.deepEqual([large.failed, placesOf(large)], [true, [["error", undefined, undefined, "INCONCLUSIVE"]]]);
  assert.match(large.summary, /INCONCLUSIVE[^]*REPOSITORY_LIMIT_EXCEEDED/);
  const badKey = await job("INCONCLUSIVE", event, { "signing-key": secret });
  assert.deepEqual([badKey.failed, badKey.outputs.attestation], [true, ""]);
  assert.match(badKey.log, /The signing key is not an Ed25519 key/);
});

test("actionlint accepts the manual's workflow and the action's steps, and rejects a wrong input", { skip }, () => {
  const lint = (workflow) => {
    const project = repository({ ".github/workflows/prove.yml": workflow });
    cpSync(join(top, "action.yml"), join(project, "proofgate/action.yml"));
    const { status, stdout } = spawnSync(tool("actionlint"), ["-oneline"], { cwd: project, encoding: "utf8" });
    return [status, stdout];
  };
  const [, documented] = readFileSync(join(top, "docs/ci.md"), "utf8").match(/```yaml\n([^]*?)```/);
  const workflow = documented.replace("OWNER/proofgate@COMMIT", "./proofgate");
  assert.deepEqual(lint(workflow), [0, ""]);
  assert.match(lint(workflow.replace("signing-key:", "signing_key:")).join(), /^1,.*input "signing_key" is not defined/);
  assert.match(lint(workflow.replace("outputs.attestation", "outputs.receipt")).join(), /^1,.*property "receipt" is not defined/);

  // It reads no composite action's steps, so they are given to it as a workflow's.
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: "string" }]));
  const outputs = Object.fromEntries(Object.entries(action.outputs).map(([name, { value }]) => [name, value]));
  assert.deepEqual(lint(yaml.dump({ on: { workflow_call: { inputs } }, jobs: { prove: { "runs-on": "ubuntu-24.04", outputs, steps: action.runs.steps } } })), [0, ""]);
  assert.deepEqual(action.runs.steps.filter(({ run }) => run?.includes("${{")), []);
});

test("the manual's recipe for GitLab works from a shallow clone, with a key and with none", async () => {
  const [, recipe] = readFileSync(join(top, "docs/ci.md"), "utf8").match(/## GitLab[^]*?```yaml\n([^]*?)```/);
  const script = yaml.load(recipe).proofgate.script.join("\n");
  fromMain(6, { notes: "from GitLab" });
  const proofgate = new Proofgate({ env: registry.env });
  const env = { ...proofgate.env, CI_MERGE_REQUEST_DIFF_BASE_SHA: git(folder, "rev-parse", "main") };
  const clone = scratchFolder("sum");
  git(clone, "init", "--quiet");
  git(clone, "remote", "add", "origin", `file://${folder}`);
  git(clone, "fetch", "--quiet", "--depth=1", "origin", "refs/pull/6/head");
  git(clone, "checkout", "--quiet", "FETCH_HEAD");
  writeFiles(proofgate.home, { "key.pem": privateKey.replaceAll("\n", "\r\n") });
  const path = `${writeFiles(scratchFolder("bin"), { proofgate: link(binary) })}:${env.PATH}`;
  for (const key of [join(proofgate.home, "key.pem"), undefined]) {
    const shell = new Proofgate({ command: ["bash", "-ec"], home: proofgate.home, env: { ...env, PATH: path, PROOFGATE_KEY: key } });
    const { code, stderr } = await shell.run([script], { cwd: clone });
    assert.equal(code, 0, stderr);
    assert.equal(existsSync(join(clone, "proof.json")), Boolean(key));
    assert.match(readFileSync(join(clone, "proof.md"), "utf8"), key ? /HOLDS[^]*Attested with/ : /HOLDS[^]*Not attested/);
  }
});
