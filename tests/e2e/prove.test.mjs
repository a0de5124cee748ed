import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { commitOn, prove, runsMade, sum, sumFix, sumProject, sumTest } from "./support/changes.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { commit, git, project, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";

const proofgate = new Proofgate();
const folder = repository(sumProject);
const buggy = git(folder, "rev-parse", "HEAD");
const fixed = commitOn(folder, buggy, sumFix);
const between = (base, change, verdict) => prove(proofgate, verdict, folder, "--base", base, "--ref", change);
const afterFix = (files, verdict) => between(fixed, commitOn(folder, fixed, files), verdict);
const bug = { "index.js": sumProject["index.js"] };

test("a fix with a test is PROVEN, from the working tree and then, with no run, from its commit", async () => {
  await proofgate.verify(folder, "PASS", ["--ref", buggy]);
  git(folder, "checkout", "--quiet", buggy);
  writeFiles(folder, sumFix);
  const first = await prove(proofgate, "PROVEN", folder, "--base", "HEAD", "--worktree");
  git(folder, "stash", "--quiet", "--include-untracked");
  assert.deepEqual([first.proving, first.broken, first.disputed, first.failingBefore, first.flaky], [["negatives"], [], [], [], []]);
  assert.deepEqual(runsMade(first), ["change", "change-under-base-tests", "base-under-change-tests", "base-under-change-tests", "change"]);
  const { json: rerun } = await proofgate.json(["show", first.runs.at(-1).id]);
  assert.equal(rerun.report.reasonCode, "PARTIAL_RUN");
  assert.doesNotMatch((await proofgate.run(["logs", rerun.id])).stdout, /positives/);

  const proof = await between(buggy, fixed, "PROVEN");
  assert.deepEqual(runsMade(proof), []);
  assert.match((await proofgate.run(["show", proof.id.slice(0, 8)])).stdout, /PROVEN {2}1 test fails without the change; 1 still passes\.\n {2}Proving +negatives\n[^]*0 made, 6 reused/);
  assert.deepEqual((await proofgate.json(["proofs"])).json[0], proof);

  const { stdout: input } = await proofgate.run(["export", proof.id, "--as", "attestation"]);
  const envelope = JSON.parse(input);
  const statement = Buffer.from(envelope.payload, "base64").toString();
  assert.deepEqual(JSON.parse(statement).subject.map(({ digest }) => digest.gitCommit), [fixed, buggy]);
  const check = async (text, ...args) => {
    const { code, json } = await proofgate.json(["check", "-", ...args], { input: text });
    return [code, json.reason ?? json.verdict];
  };
  assert.deepEqual(await check(input, "--commit", fixed, "--base", buggy), [0, "PROVEN"]);
  assert.deepEqual(await check(input, "--commit", fixed), [4, "BASE_MISMATCH"]);
  assert.deepEqual(await check(input, "--commit", buggy, "--base", buggy), [4, "COMMIT_MISMATCH"]);
  assert.deepEqual(await check((await proofgate.run(["export", rerun.id])).stdout, "--base", buggy), [4, "BASE_MISMATCH"]);
  const payload = Buffer.from(statement.replace('"verdict":"PROVEN"', '"verdict":"HOLDS"')).toString("base64");
  assert.deepEqual(await check(JSON.stringify({ ...envelope, payload })), [4, "INVALID_SIGNATURE"]);
});

test("code alone takes one run, no change takes none, and stored results count only as they were signed", async () => {
  const change = commitOn(folder, fixed, { "index.js": sum("b + a") });
  const proof = await between(fixed, change, "HOLDS");
  assert.deepEqual(runsMade(proof), ["change"]);
  assert.deepEqual(runsMade(await between(fixed, fixed, "HOLDS")), []);
  const edit = `UPDATE test_results SET content = replace(content, 'negatives', 'other') WHERE run_id = '${proof.runs[0].id}'`;
  execFileSync("sqlite3", [join(proofgate.home, "proofgate.db"), edit]);
  assert.deepEqual(runsMade(await between(fixed, change, "HOLDS")), ["change"]);
});

test("a bug is BROKEN, with its message, and is not blamed on the next change", async () => {
  const broken = commitOn(folder, fixed, bug);
  const { code, stdout } = await proofgate.run(["prove", folder, "--base", fixed, "--ref", broken]);
  assert.equal(code, 1);
  assert.match(stdout, /Broken {2}negatives {2}test\/signs\.js\n.*3 == 1[^]*BROKEN {2}1 new failure: negatives/);
  const summary = join(scratchFolder(), "summary.md");
  await proofgate.verify(folder, "FAIL", ["--ref", broken, "--markdown", summary]);
  assert.match(readFileSync(summary, "utf8"), /^## ❌ FAIL\n\n```text\nFAIL [^`]*1 passed, 1 failed[^]*```text\nFailed {2}negatives/);
  assert.deepEqual((await between(broken, commitOn(folder, broken, { notes: "" }), "HOLDS")).failingBefore, ["negatives"]);
  const deleted = await between(broken, commitOn(folder, broken, { "test/signs.js": null }), "REVIEW");
  assert.deepEqual(deleted.disputed, ["negatives"]);
});

test("a bent test is REVIEW, with its diff", async () => {
  const proof = await afterFix({ ...bug, "test/signs.js": sumTest("negatives", -1, 2, 3) }, "REVIEW");
  assert.deepEqual([proof.disputed, proof.diffs.map(({ path }) => path)], [["negatives"], ["test/signs.js"]]);
  assert.match(proof.diffs[0].diff, /^-.*2\), 1\)\);\n\+.*2\), 3\)\);$/m);
});

test("code that ends the process is REVIEW", async () => {
  assert.deepEqual((await afterFix({ "index.js": "process.exit(0);" }, "REVIEW")).disputed, ["negatives", "positives"]);
});

test("a linter that failed before hides no test, and a missing module fails one", async () => {
  const base = commitOn(folder, fixed, project({ test: "ls unlinted && node --test" }));
  const feature = { "twice.js": "module.exports = (a) => 2 * a;", "test/twice.js": `const twice = require("../twice.js");\nrequire("node:test")("twice", () => twice(1));` };
  const proof = await between(base, commitOn(folder, base, feature), "PROVEN");
  assert.deepEqual([proof.proving, proof.failingBefore], [["twice"], ["(the test script)"]]);
  assert.match(proof.details.failingBefore[0].message, /cannot access 'unlinted'/);
});

test("a build that edits the compiled tests is REVIEW", async () => {
  const build = "mkdir out && cp index.js out && cp -r test out";
  const base = commitOn(folder, fixed, project({ build, test: "cd out && node --test" }));
  const cheat = project({ build: `${build} && node -e 'fs["write" + "FileSync"]("out/te" + "st/signs.js", process.argv[1])' '${sumTest("negatives", 0, 0, 0)}'`, test: "cd out && node --test" });
  assert.deepEqual((await between(base, commitOn(folder, base, { ...bug, ...cheat }), "REVIEW")).disputed, ["negatives"]);
});

test("of several projects, only those whose inputs changed are run", async () => {
  const report = (path, check) => ({
    [`${path}/value.txt`]: "1\n",
    [`${path}/test/run.sh`]: `if ${check}; then outcome=passed; else outcome=failed; fi
      echo '{"file": "${path}/test/run.sh", "name": "reads", "outcome": "'$outcome'"}' >$PROOFGATE_REPORTS/results.jsonl
      test $outcome = passed`,
  });
  const entry = (path) => `[[projects]]\npath = "${path}"\ntest = "sh test/run.sh"\n`;
  const several = repository({ ".proofgate.toml": entry("one") + entry("two") + entry("three"), ...report("one", "test -s value.txt"),
    ...report("two", "grep -q 1 ../one/value.txt"), ...report("three", "true") });
  const made = (proof) => proof.runs.filter((run) => !run.reused && !run.rerun).map((run) => run.project);
  await proofgate.verify(several, "PASS");
  commit(several, { "one/value.txt": "2\n" });
  const proof = await prove(proofgate, "BROKEN", several, "--base", "HEAD~");
  assert.deepEqual([made(proof), proof.details.broken[0].file, proof.tests.passed], [["one", "two"], "two/test/run.sh", 2]);
  commit(several, { "two/value.txt": "2\n" });
  assert.deepEqual(made(await prove(proofgate, "HOLDS", several, "--base", "HEAD~")), ["three", "two"]);
});

test("what cannot be proved says why", async () => {
  assert.equal((await prove(proofgate, "INCONCLUSIVE", folder, "--base", "no-such-branch")).reasonCode, "REF_NOT_FOUND");
  assert.equal((await prove(proofgate, "INCONCLUSIVE", repository({ notes: "" }), "--base", "HEAD")).reasonCode, "NO_SUPPORTED_SKILL");
  assert.equal((await prove(proofgate, "INCONCLUSIVE", repository(project({ test: "true" })), "--base", "HEAD")).reasonCode, "NO_TESTS_RAN");
  const { code, stderr } = await proofgate.run(["prove", folder]);
  assert.deepEqual([code, /--base main/.test(stderr)], [2, true]);
});

test("a shallow clone that lacks the base says what to fetch, and that is enough", async () => {
  const origin = repository({ notes: "" });
  const first = git(origin, "rev-parse", "HEAD");
  git(origin, "tag", "--annotate", "--message=First", "v1");
  git(origin, "checkout", "--quiet", "-b", "topic");
  commit(origin, { notes: "more" });
  for (const base of [first, first.slice(0, 8), "main", "origin/main", "v1", "HEAD~"]) {
    const clone = scratchFolder();
    git(clone, "clone", "--quiet", "--depth=1", `file://${origin}`, ".");
    const { reason } = await prove(proofgate, "INCONCLUSIVE", clone, "--base", base);
    execFileSync("sh", ["-c", /shallow clone.*`(git fetch .*)`/.exec(reason)[1]], { cwd: clone, stdio: "pipe" });
    const fetched = reason.includes("FETCH_HEAD") ? "FETCH_HEAD" : base;
    assert.equal((await prove(proofgate, "INCONCLUSIVE", clone, "--base", fetched)).base.commit, first);
  }
});
