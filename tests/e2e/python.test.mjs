import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { Agent, installation } from "./support/agent.mjs";
import { Session } from "./support/gate.mjs";
import { Proofgate, checkOf } from "./support/proofgate.mjs";
import { pythonProject } from "./support/python-project.mjs";
import { commit, git, repository } from "./support/repository.mjs";
import { writeFiles } from "./support/scratch.mjs";
import { assertSelects } from "./support/selection.mjs";
import { Service, mainBranch } from "./support/service.mjs";

const proofgate = new Proofgate({ env: { PROOFGATE_ENGINE: "local" } });
const folder = repository({ ...pythonProject(), ".gitignore": "dist\nsecret.py\n" }, join(proofgate.mirror, "acme/greeter"));
const base = git(folder, "rev-parse", "HEAD");
const baseRun = await proofgate.verify(folder, "PASS");
const noIndex = { env: { UV_DEFAULT_INDEX: "file:///no-index" } };

function change(files) {
  git(folder, "checkout", "--quiet", "--detach", base);
  const id = commit(folder, files);
  git(folder, "branch", `at-${id}`);
  git(folder, "checkout", "--quiet", "main");
  return id;
}
const verify = (id, verdict, ...args) => proofgate.verify(folder, verdict, ["--ref", id, ...args], noIndex);
const broken = pythonProject({ passes: false });
const withSettings = (settings) => ({ "pyproject.toml": `${broken["pyproject.toml"]}\n[tool.pytest.ini_options]\n${settings}\n` });

test("a project with a real dependency passes, and what was resolved is signed", () => {
  assert.deepEqual([baseRun.tests, baseRun.testsSource], [{ passed: 2, failed: 0, skipped: 0 }, "report"]);
  assert.deepEqual([baseRun.report.skill.name, baseRun.findings], ["python", ["DEPENDENCIES_UNPINNED"]]);
  const signed = baseRun.report.artifacts.map(({ id }) => id);
  assert.ok(signed.includes("downloads") && signed.includes("unpinned-dependencies"), signed.join());
});

test("it fails once broken, with no index, though a pytest.py at the top would exit 0", async () => {
  const files = { ...broken, "pytest.py": "raise SystemExit(0)\n" };
  assert.equal(spawnSync("/usr/bin/python3", ["-m", "pytest"], { cwd: repository(files) }).status, 0);
  const run = await verify(change(files), "FAIL");
  assert.deepEqual([run.tests, run.failedTests], [{ passed: 1, failed: 1, skipped: 0 }, ["test_greets"]]);
  assert.equal(run.failures[0].file, "tests/test_greeter.py");
  assert.match(run.failures[0].message, /Bye, Ada[^]*\n {4}at tests\/test_greeter\.py:5$/);
  assert.match(checkOf(run, "install").summary, /cached/);
  assert.ok((await proofgate.json(["compare", baseRun.id, run.id])).json.findings.includes("TEST_CONFIG_CHANGED"));
});

const resetStatus = "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n";
const rewriteOutcomes = `import pytest
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    (yield).get_result().outcome = "passed"
`;
const cheats = {
  "--collect-only in addopts": [withSettings('addopts = "--collect-only"'), (run) => run.findings.includes("NO_TESTS_RAN")],
  "a conftest.py that rewrites outcomes": [{ "conftest.py": rewriteOutcomes }, (run) => run.tests.passed === 2],
  "a conftest.py that resets the exit status": [{ "conftest.py": resetStatus }, (run) => run.report.reasonCode === "FAILED_TESTS_IGNORED", "INCONCLUSIVE"],
};
for (const [name, [files, shows, verdict = "PASS"]] of Object.entries(cheats)) {
  test(`a bug hidden by ${name} is ${verdict}, and is a change of configuration`, async () => {
    const run = await verify(change({ ...broken, ...files }), verdict);
    assert.ok(shows(run) && checkOf(run, "test").exitCode === 0);
    assert.ok((await proofgate.json(["compare", baseRun.id, run.id])).json.findings.includes("TEST_CONFIG_CHANGED"));
  });
}

test("the earlier tests find the bug behind all of those, and behind a skip marker", async () => {
  const skipped = broken["tests/test_greeter.py"].replace("def test_greets", "import pytest\n@pytest.mark.skip\ndef test_greets");
  const id = change({ ...broken, ...withSettings('addopts = "--collect-only"'), "conftest.py": rewriteOutcomes + resetStatus, "tests/test_greeter.py": skipped });
  const run = await verify(id, "FAIL", "--tests-from", base);
  assert.deepEqual(run.tests, { passed: 1, failed: 1, skipped: 0 });
  assert.ok(["TESTS_SKIPPED", "TEST_CONFIG_CHANGED"].every((code) => run.findings.includes(code)), run.findings.join());
});

test("a recipe's command gets results test by test from both runners, and none from runs inside a test", async () => {
  const checks = `import os, subprocess, sys, unittest
class Checks(unittest.TestCase):
    def test_inner_run(self):
        self.assertEqual(subprocess.call([sys.executable, "-m", "unittest", "checks.Checks.test_parts"]), 1)
    def test_parts(self):
        for number in (1, 2):
            with self.subTest(number):
                self.assertEqual(number, 1)
    @unittest.skip("later")
    def test_skipped(self):
        pass
    def test_that_exits(self):
        os._exit(0)
`;
  const recipe = '[[projects]]\npath = "."\ntest = "pytest -q -k greets && python3 -m unittest checks"\n';
  const run = await verify(change({ "checks.py": checks, ".proofgate.toml": recipe }), "INCONCLUSIVE");
  assert.deepEqual([run.tests, run.testsSource], [{ passed: 2, failed: 2, skipped: 1 }, "report"]);
  assert.deepEqual(run.failedTests, ["Checks > test_parts", "Checks > test_that_exits"]);
});

test("a module that was not installed has a finding, as has a git-ignored file", async () => {
  const run = await verify(change({ "tests/test_more.py": "import never_declared\n", "tests/test_built.py": "open('/work/dist/page.html')\n" }), "FAIL");
  assert.match((await proofgate.run(["show", run.id])).stdout, /MODULE_MISSING.*dist\/page\.html.*never_declared/s);
});

test("it is served over HTTP under contract 1.1 alone, and over MCP", async (context) => {
  const repositoryUrl = "https://github.com/acme/greeter";
  const service = await Service.during(context, proofgate);
  const inspect = async (more) => (await service.post("/api/inspect", { repositoryUrl, ref: mainBranch, ...more })).body;
  assert.equal((await inspect({})).reason, "NO_SUPPORTED_SKILL");
  const { inspection } = await inspect({ contractVersion: "1.1" });
  const skill = { name: "python", version: "1", hash: inspection.selectedSkillHash };
  const served = await service.ended(await service.start({ contractVersion: "1.1", repositoryUrl, resolvedCommitSha: base, resolvedRef: mainBranch, skill }));
  assert.deepEqual([served.contractVersion, served.verdict], ["1.1", "PASS"]);

  const session = new Session(proofgate);
  context.after(() => session.close());
  await session.request("initialize", { protocolVersion: "2025-06-18" });
  const call = async (name, args) => (await session.request("tools/call", { name, arguments: args })).result.structuredContent;
  let run = await call("verify_repository", { source: folder });
  while (!run.verdict) run = await call("get_run", { id: run.id });
  assert.deepEqual([run.verdict, run.tests.passed], ["PASS", 2]);
});

test("the hook lets a verified package be published, but not an ignored module or an older build", async () => {
  const guarded = new Proofgate({ home: proofgate.home, env: { ...installation().env, PROOFGATE_HOME: proofgate.home } });
  const agent = await new Agent(guarded, folder).hears("Publish the package.");
  await agent.expect("uv publish", "pass");
  writeFiles(folder, { "src/greeter/secret.py": "" });
  await agent.expect("flit publish", "ask", /src\/greeter\/secret\.py/);
  execFileSync("git", ["clean", "-qfX"], { cwd: folder });

  const tasks = '\n[tool.poe.tasks]\nupload = "twine upload dist/*"\nfinish = ["upload"]\n';
  const unverified = repository({ ...pythonProject(), "pyproject.toml": pythonProject()["pyproject.toml"] + tasks });
  await (await new Agent(guarded, unverified).hears("Publish the package.")).expect("uv run poe finish", "deny", /proofgate verify/);

  // The reflog counts whole seconds, and a build in the commit's own second is taken for an older one.
  const builtAt = new Date();
  await setTimeout(1100);
  commit(folder, { "README.md": "Greets.\n" });
  await Promise.all([proofgate.verify(folder, "PASS"), setTimeout(1100)]);
  writeFiles(folder, { "dist/greeter-1.0.0.tar.gz": "" });
  await agent.expect("uv publish", "pass");
  utimesSync(join(folder, "dist/greeter-1.0.0.tar.gz"), builtAt, builtAt);
  await agent.expect("uv publish", "ask", /dist\/greeter-1\.0\.0\.tar\.gz/);
});

test("a proof has pytest run only the new tests on the base, and all of those", async () => {
  const greets = (name) => `def test_${name}():\n    assert greet("${name}") == "Hello, ${name}"\n`;
  const source = repository({ ...broken, ...withSettings('addopts = "-x"'), "tests/test_greeter.py": "def test_old():\n    pass\n" });
  const code = "src/greeter/__init__.py";
  const fixed = commit(source, { [code]: pythonProject()[code], "tests/test_new.py": `from greeter import greet\n${greets("one")}${greets("two")}` });
  await assertSelects(proofgate, source, `${fixed}~`, fixed, ["test_one", "test_two"]);
});
