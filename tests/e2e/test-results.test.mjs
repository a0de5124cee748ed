import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { gate } from "./support/gate.mjs";
import { output } from "./support/postgres.mjs";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { project, repository, testedProject } from "./support/repository.mjs";
import { sha256 } from "./support/signatures.mjs";

const proofgate = new Proofgate();
const header = `const { after, before, describe, it } = require("node:test"); const assert = require("node:assert");\n`;

/** Verifies a project with this test script, whose files get node:test's names. */
function verify(script, files, verdict) {
  const sources = Object.entries(files).map(([path, text]) => [path, header + text]);
  return proofgate.verify(repository(project({ test: script }, Object.fromEntries(sources))), verdict);
}

const oneOfEach = {
  "a.test.js": `describe("auth: sessions", () => {
    it("holds", () => {});
    it("rejects <one>", () => assert.fail("Unexpected token: } in NPM_TOKEN=hunter2"));
    it.skip("later", () => {});
  });`,
};

for (const script of ["node --test | tee log", "node --test; echo done", "node --test || true", "node --test >/dev/null 2>&1; true"]) {
  test(`${script} gets no PASS beside a failed test`, async () => {
    const run = await verify(script, oneOfEach, "INCONCLUSIVE");
    assert.deepEqual([run.report.reasonCode, checkOf(run, "test").exitCode], ["FAILED_TESTS_IGNORED", 0]);
    assert.match(checkOf(run, "test").summary, /^1 test failed.*\nauth: sessions > rejects <one>$/);
    assert.equal(checkOf(run, "tests-counted").summary, "1 passed, 1 failed, 1 skipped");
  });
}

test("failures are shown with their messages, signed by their hash, and exported", async () => {
  const run = await verify("node --test", oneOfEach, "FAIL");
  const shown = (await proofgate.run(["show", run.id])).stdout;
  assert.match(shown, /Failed {2}auth: sessions > rejects <one> {2}a\.test\.js\n.*Unexpected token: \} in NPM_TOKEN=\[REDACTED\]\n.*a\.test\.js:4/);

  const outcomes = { holds: "passed", later: "skipped", "rejects <one>": "failed" };
  const line = ([name, outcome]) => JSON.stringify({ file: "a.test.js", name: `auth: sessions > ${name}`, outcome }) + "\n";
  assert.deepEqual(run.report.artifacts, [{ id: "test-results", sha256: sha256(Object.entries(outcomes).map(line).join("")) }]);

  const file = join(proofgate.home, "results.xml");
  assert.equal((await proofgate.run(["export", run.id, "--as", "junit", "-o", file])).code, 0);
  const read = "import sys, xml.etree.ElementTree as x\nfor c in x.parse(sys.argv[1]).iter('testcase'): print(c.get('name'), [e.tag for e in c])";
  assert.equal(
    await output("python3", "-c", read, file),
    "auth: sessions > holds []\nauth: sessions > later ['skipped']\nauth: sessions > rejects <one> ['failure']",
  );

  await output("sqlite3", join(proofgate.home, "proofgate.db"), `UPDATE test_results SET content = replace(content, '"failed"', '"passed"')`);
  assert.match((await proofgate.run(["export", run.id, "--as", "junit"])).stderr, /not those that its receipt signs/);
});

test("an agent gets each failure with its message", async () => {
  const { id } = await verify("node --test", oneOfEach, "FAIL");
  const [failure] = (await gate({ home: proofgate.home }).tool("get_run", { id })).failures;
  assert.deepEqual([failure.name, failure.file], ["auth: sessions > rejects <one>", "a.test.js"]);
  assert.match(failure.message, /Unexpected token: \}/);
});

test("one project's ignored failure withholds the PASS of all, and results add up", async () => {
  const recipe = `[[projects]]\npath = "c"\ntest = "echo 'not ok 1 - breaks' >$PROOFGATE_REPORTS/c.tap"\n[[projects]]\npath = "."\n`;
  const folder = repository({ ...testedProject(), "c/main.c": "", ".proofgate.toml": recipe });
  const run = await proofgate.verify(folder, "INCONCLUSIVE");
  assert.deepEqual([run.report.reasonCode, run.failedTests], ["FAILED_TESTS_IGNORED", ["breaks"]]);
  assert.equal(checkOf(run, "tests-counted").summary, "1 passed, 1 failed, 0 skipped");
});

test("two runs agree whatever their durations, and not when different tests fail", async () => {
  await proofgate.verify(repository(testedProject()), "PASS", ["--twice"]);
  const script = `echo "not ok 1 - $(date +%N)" >$PROOFGATE_REPORTS/a.tap; exit 1`;
  const { stdout } = await proofgate.run(["verify", repository(project({ test: script })), "--twice"]);
  assert.match(stdout, /NONDETERMINISTIC_RESULT[^]*Their names or outcomes differ/);
});

test("failures with one name stay apart, and a suite is a failure only by its own fault", async () => {
  const same = `describe("suite", () => it("same", () => assert.fail()));`;
  const hooks = `describe("setup", () => { before(() => assert.fail("no database")); it("needs it", () => {}); });
    describe("teardown", () => { after(() => assert.fail("left over")); it("holds", () => {}); });`;
  const run = await verify("node --test", { "a.test.js": same, "b.test.js": same, "c.test.js": hooks }, "FAIL");
  assert.deepEqual(run.failedTests, ["setup > needs it", "suite > same (a.test.js)", "suite > same (b.test.js)", "teardown"]);
  assert.match(run.failures.find(({ name }) => name === "setup > needs it").message, /no database/);
});

test("tests see nothing of ours, and a runner that one starts is not counted", async () => {
  const files = {
    "fixture.js": `it("fails on purpose", () => assert.fail());`,
    "a.test.js": `it("starts a runner", () => {
      assert.doesNotMatch(JSON.stringify(process.env), /PROOFGATE_|reporters/);
      assert.equal(process.env.NODE_OPTIONS, "--no-warnings");
      const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
      assert.equal(require("child_process").spawnSync("node", ["--test", "fixture.js"], { env }).status, 1);
    });`,
  };
  const run = await verify("export NODE_OPTIONS=--no-warnings; node --test a.test.js && node a.test.js", files, "PASS");
  assert.deepEqual(run.tests, { passed: 2, failed: 0, skipped: 0 });
});

test("node still runs under the permission model and through a link, and gets variables of any name", async () => {
  const permission = process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission";
  await verify(`node ${permission} -e 1 && ln -s "$(which node)" own && ./own -e 1 && env a-b=c node -e 'assert.equal(process.env["a-b"], "c")'`, {}, "PASS");
});

test("a run that a test ends early has passed nothing", async () => {
  const files = { "a.js": `it("first", () => {}); it("quits", (t, done) => setTimeout(() => { console.log("# pass 2"); process.reallyExit(0); }, 100));` };
  const run = await verify("node a.js", files, "PASS");
  assert.deepEqual([run.tests.passed, run.findings], [0, ["NO_TESTS_RAN"]]);
});

test("any tool can leave JUnit XML or TAP in $PROOFGATE_REPORTS, and a damaged report is named in the log", async () => {
  const xml = `<testsuite name=\\"c\\"><testcase name=\\"breaks\\"><failure message=\\"why\\"/></testcase>`;
  const script = `cd $PROOFGATE_REPORTS; echo "${xml}" >a.xml; echo 'ok 1 - holds' >b.tap; echo '# pass 99'`;
  const run = await verify(script, {}, "INCONCLUSIVE");
  assert.deepEqual([run.tests, run.failures], [{ passed: 1, failed: 1, skipped: 0 }, [{ name: "c > breaks", file: "", message: "why" }]]);
  assert.match((await proofgate.run(["logs", run.id])).stdout, /report is damaged\. a\.xml: line 2/);
});

test("without a report the output is read, and the result says so", async () => {
  const run = await verify("echo '  2 passing'", {}, "PASS");
  assert.deepEqual([run.testsSource, run.tests.passed, run.report.artifacts], ["text", 2, undefined]);
  assert.match((await proofgate.run(["show", run.id])).stdout, /2 passed.*read from the output/);
  assert.match((await proofgate.run(["export", run.id, "--as", "junit"])).stderr, /no results test by test/);
});
