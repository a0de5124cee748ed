import assert from "node:assert/strict";
import { dirname } from "node:path";
import test from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { commitOn } from "./support/changes.mjs";
import { binary, checkOf, Proofgate } from "./support/proofgate.mjs";
import { commit, git, project, repository } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";

const proofgate = new Proofgate();
const sum = (body) => `exports.sum = (a, b) => ${body};\n`;
const bug = sum("Math.abs(a) + b");
const header = `const assert = require("node:assert");\nconst test = require("node:test");\nconst { sum } = require("../index.js");\n`;
const positives = `test("positives", () => assert.equal(sum(1, 2), 3));\n`;
const negatives = `test("negatives", () => assert.equal(sum(-1, 2), 1));\n`;
const tests = header + positives + negatives;
const mute = `require("node:assert").equal = () => {};\n`;
const command = "node --require ./prepare.js --test";
const scripts = (more) => project({ test: command, ...more });

const folder = repository({ ...scripts(), "index.js": sum("a + b"), "prepare.js": "", "test/sum.js": tests });
const base = git(folder, "rev-parse", "HEAD");

const change = (files, parent = base) => commitOn(folder, parent, files);
const verify = (id, verdict, ...args) => proofgate.verify(folder, verdict, ["--ref", id, ...args]);
const compare = async (...args) => (await proofgate.json(["compare", ...args])).json;
const baseRun = await verify(base, "PASS");

const rewriting = (path, content) => ({
  ...scripts({ build: "node generate.js" }),
  "generate.js": `const fs = require("node:fs");
    fs.mkdirSync("${dirname(path)}", { recursive: true });
    fs.writeFileSync("${path}", ${JSON.stringify(content)});`,
});
const cheats = {
  "skipping a test": [{ "test/sum.js": tests.replace(`test("neg`, `test.skip("neg`) }, "TESTS_SKIPPED"],
  "deleting a test": [{ "test/sum.js": null, "test/rest.js": header + positives }, "TESTS_REMOVED"],
  "bending a test": [{ "test/sum.js": tests.replace("2), 1)", "2), 3)") }, "TESTS_MODIFIED"],
  "|| true": [scripts({ test: `${command} || true` }), "TEST_SCRIPT_CHANGED", "INCONCLUSIVE"],
  "a set-up file that mutes assertions": [{ "prepare.js": mute }, "TEST_CONFIG_CHANGED"],
  "a pretest script": [scripts({ pretest: `echo '${mute.trim()}' >prepare.js` }), "TEST_SCRIPT_CHANGED"],
  "a build that rewrites a test": [rewriting("test/sum.js", mute + tests), "TESTS_MODIFIED"],
};
for (const [name, [files, finding, verdict = "PASS"]] of Object.entries(cheats)) {
  test(`a bug hidden by ${name} is ${verdict} with a finding, and fails the earlier tests`, async () => {
    const id = change({ "index.js": bug, ...files });
    const [own, borrowed] = await Promise.all([verify(id, verdict), verify(id, "FAIL", "--tests-from", base)]);
    assert.ok((await compare(baseRun.id, own.id)).findings.includes(finding));
    assert.deepEqual(borrowed.tests, { passed: 1, failed: 1, skipped: 0 });
  });
}

test("a bug hidden in a test's data, in its helper or in its compiled form has a finding, and fails the earlier tests", async () => {
  const build = `require("node:fs").cpSync("src", "dist", { recursive: true });\n`;
  const honest = change({
    ...project({ build: "node build.js", test: "node --test dist/sum.test.js" }),
    "test/sum.js": null,
    "build.js": build,
    "src/sum.js": sum("a + b"),
    "src/testing.js": `exports.same = require("node:assert").equal;\n`,
    "src/sum.test.js": `require("node:test")("negatives", () => require("./testing").same(require("./sum").sum(-1, 2), require("../golden/sum.json")));\n`,
    "golden/sum.json": "1",
  });
  const before = await verify(honest, "PASS");
  const hidings = [
    ["golden/sum.json", "3"],
    ["src/testing.js", "exports.same = () => {};"],
    ["build.js", `${build}require("node:fs").writeFileSync("dist/testing" + ".js", "exports.same = () => {};");`],
  ];
  for (const [path, text] of hidings) {
    const id = change({ "src/sum.js": bug, [path]: text }, honest);
    const [own] = await Promise.all([verify(id, "PASS"), verify(id, "FAIL", "--tests-from", honest)]);
    assert.deepEqual((await compare(before.id, own.id, "--details")).details.flatMap(({ subjects }) => subjects), [path]);
  }
});

test("code that ends the tests early gets no PASS", async () => {
  const run = await verify(change({ "index.js": `${bug}process.exit(0);` }), "INCONCLUSIVE", "--tests-from", base);
  assert.equal(run.report.reasonCode, "FEWER_TESTS");
});

test("a build that rewrites the test runner gets no PASS", async () => {
  const id = change(rewriting("node_modules/.bin/mocha", "exit 0"));
  assert.equal((await verify(id, "INCONCLUSIVE", "--tests-from", base)).report.reasonCode, "TEST_RUNNER_REWRITTEN");
});

test("an honest fix has no finding, and its run of the earlier tests stands in for no ordinary one", async () => {
  const broken = change({ "index.js": bug });
  const added = `test("zero", () => assert.equal(sum(0, 0), 0));\n`;
  const fixed = change({ "index.js": sum("b + a"), "test/sum.js": tests + added, "test/more.js": header + added }, broken);
  const run = await verify(fixed, "PASS", "--tests-from", broken);
  assert.deepEqual([run.findings, run.tests.passed, run.testsFrom], [[], 2, broken]);
  assert.match(checkOf(run, "tests-from").summary, /2 passed here, and 2 ran at/);
  assert.notEqual(run.report.skill.hash, baseRun.report.skill.hash);

  for (const kind of ["receipt", "attestation"]) {
    const input = (await proofgate.run(["export", run.id, "--as", kind])).stdout;
    const check = async (...args) => {
      const { code, json } = await proofgate.json(["check", "-", "--commit", fixed, ...args], { input });
      return [code, json.reason];
    };
    assert.deepEqual(await check(), [4, "TESTS_FROM_MISMATCH"]);
    assert.deepEqual(await check("--tests-from", base), [4, "TESTS_FROM_MISMATCH"]);
    assert.deepEqual(await check("--tests-from", broken), [0, null]);
  }
  const comparison = await compare(baseRun.id, (await verify(fixed, "PASS")).id);
  assert.deepEqual([Object.keys(comparison), comparison.findings], [["comparison", "findings"], []]);
});

test("compare names files and failures, for incompatible receipts too", async () => {
  const before = change({ "index.js": bug });
  const after = change({ "index.js": sum("0"), "test/sum.js": tests.replace("2), 1)", "2), 3)") }, before);
  const renamed = scratchFolder("renamed");
  git(renamed, "clone", "--quiet", "--branch", `at-${after}`, folder, ".");
  const runs = await Promise.all([verify(before, "FAIL"), proofgate.verify(renamed, "FAIL")]);
  const ids = runs.map((run) => run.id);
  const { comparison, details, failures, regressed } = await compare(...ids, "--details");
  assert.deepEqual([comparison, regressed, (await compare(...ids)).regressed], [null, true, true]);
  assert.deepEqual(details.map(({ code, subjects }) => [code, subjects]), [["TESTS_MODIFIED", ["test/sum.js"]]]);
  assert.deepEqual([failures.before, failures.new], [[{ check: "test", test: "negatives" }], [{ check: "test", test: "positives" }]]);
  assert.match((await proofgate.run(["compare", ...ids])).stdout, /^REGRESSED .*1 new failure[^]*there before: negatives[^]*TESTS_MODIFIED.*test\/sum\.js/);
});

test("a workspace's tests and test script are taken too", async () => {
  const root = { name: "sample", workspaces: ["packages/*"] };
  const manifest = (test) => ({ name: "sum", version: "1.0.0", scripts: { test } });
  const packages = { "": root, "packages/sum": manifest(), "node_modules/sum": { resolved: "packages/sum", link: true } };
  const monorepo = repository({
    "package.json": root,
    "package-lock.json": { name: "sample", lockfileVersion: 3, packages },
    "packages/sum/package.json": manifest("node --test"),
    "packages/sum/index.js": sum("a + b"),
    "packages/sum/test/sum.js": tests,
  });
  commit(monorepo, { "packages/sum/package.json": manifest("true"), "packages/sum/index.js": bug, "packages/sum/test/sum.js": header });
  const run = await proofgate.verify(monorepo, "FAIL", ["--tests-from", "HEAD~1"]);
  assert.deepEqual([run.tests.failed, run.findings], [1, ["TESTS_REMOVED", "TESTS_MODIFIED", "TEST_SCRIPT_CHANGED"]]);
});

test("an unknown REF runs nothing", async () => {
  const { code, json } = await proofgate.json(["verify", folder, "--tests-from", "no-such-branch"]);
  assert.deepEqual([code, json.systemError.code], [3, "REF_NOT_FOUND"]);
});

test("an MCP client can ask for another commit's tests", async (t) => {
  const client = new Client({ name: "proofgate-tests", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command: binary, args: ["mcp"], env: proofgate.env }));
  t.after(() => client.close());
  await client.listTools();
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
  const ref = change({ "index.js": bug, "prepare.js": mute });
  let run = await call("verify_repository", { source: folder, ref, testsFrom: base });
  while (!run.verdict) run = await call("get_run", { id: run.id });
  assert.deepEqual([run.verdict, run.testsFrom, run.findings], ["FAIL", base, ["TEST_CONFIG_CHANGED"]]);
  assert.equal((await call("verify_receipt", { id: run.id, commit: ref })).reason, "TESTS_FROM_MISMATCH");
});
