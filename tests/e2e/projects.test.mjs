import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Agent, installation } from "./support/agent.mjs";
import { Session } from "./support/gate.mjs";
import { Proofgate, checkOf } from "./support/proofgate.mjs";
import { below, failingPython, outcomesOf } from "./support/projects.mjs";
import { commit, git, project, repository, testedProject } from "./support/repository.mjs";
import { link, scratchFolder, writeFiles } from "./support/scratch.mjs";
import { Service, assertError, mainBranch } from "./support/service.mjs";

const guarded = installation();
const proofgate = new Proofgate({ home: guarded.home });
const asked = (folder) => new Agent(guarded, folder).hears("Publish the package, and push to main.");
const siblings = (passes = true) => ({ ...below("api", testedProject({ passes })), ...below("web", testedProject()) });

async function checked(run, ...args) {
  const file = join(scratchFolder(), "receipt.json");
  await proofgate.run(["export", run.id, "-o", file]);
  const { code, json } = await proofgate.json(["check", file, "--commit", run.report.resolvedCommitSha, ...args]);
  return [code, json.reason];
}

test("a lone project at the top keeps its shape, beside examples, fixtures and a Makefile", async () => {
  const others = { ...below("examples/py", failingPython), ...below("test/fixtures/a", project({ test: "false" })), Makefile: "test:\n\tfalse\n" };
  const run = await proofgate.verify(repository({ ...testedProject(), ...others, "esm/package.json": { type: "module" } }), "PASS");
  assert.deepEqual([run.contractVersion, run.report.skill.name, run.projects, run.findings], ["1.0", "node-typescript", undefined, []]);
  assert.deepEqual(run.report.checks.map(({ id }) => id), ["repository", "sandbox", "install", "build", "test", "tests-counted"]);
});

test("a Node root does not vouch for a Python folder", async () => {
  const folder = repository({ ...testedProject(), ...below("py", failingPython) });
  const agent = await asked(folder);
  const run = await proofgate.verify(folder, "PASS");
  assert.deepEqual(outcomesOf(run), { "javascript in .": "PASSED", "python in py": "SKIPPED" });
  assert.deepEqual([run.findings, checkOf(run, "project:python:py").outcome], [["PROJECTS_NOT_RUN"], "SKIPPED"]);
  assert.match((await proofgate.run(["show", run.id])).stdout, /python in py: Not run/);

  await agent.expect("cd py && uv publish", "deny", /python in py, which no receipt covers.*--project py/);
  await agent.expect("git push origin main", "deny", /python in py/);
  await agent.expect("npm publish", "pass");
  const decided = await proofgate.json(["decide", "--mandate", "Deploy it.", "--action", `Deploy commit ${run.report.resolvedCommitSha} to production`], { env: { PROOFGATE_ENGINE: "local" } });
  assert.match(decided.stdout, /does not cover python in py/);
  assert.deepEqual((await proofgate.verify(folder, "FAIL", ["--project", "py"])).failedTests, ["T > test_add"]);
});

test("building the web pages of a Maven project is no PASS", async () => {
  const run = await proofgate.verify(repository({ ...project({ build: "true" }), "pom.xml": "<project/>\n" }), "INCONCLUSIVE");
  assert.equal(run.report.reasonCode, "NO_SUPPORTED_SKILL");
  assert.match(checkOf(run, "repository").summary, /maven in \..*come later.*proofgate init/);
});

test("the top-most projects all run, and one that fails does not hide the others", async () => {
  const folder = repository(siblings());
  const run = await proofgate.verify(folder, "PASS");
  assert.deepEqual([run.contractVersion, run.report.skill.name, run.tests.passed], ["1.1", "projects", 2]);
  assert.deepEqual(run.projects.map(({ note }) => note), Array(2).fill("1 passed, 0 failed, 0 skipped"));
  assert.deepEqual(await checked(run), [0, null]);
  const bundle = join(scratchFolder(), "bundle.zip");
  await proofgate.run(["export", run.id, "--as", "bundle", "-o", bundle]);
  assert.equal((await proofgate.run(["check", bundle])).code, 0);

  commit(folder, siblings(false));
  const failed = await proofgate.verify(folder, "FAIL");
  assert.deepEqual(outcomesOf(failed), { "javascript in api": "FAILED", "javascript in web": "PASSED" });
  assert.deepEqual([failed.tests, checkOf(failed, "test").exitCode], [{ passed: 1, failed: 1, skipped: 0 }, 1]);
  const { json } = await proofgate.json(["compare", run.id, failed.id, "--details"]);
  assert.deepEqual(json.comparison.checks.filter((check) => check.classification === "NEW").map(({ checkId }) => checkId), ["project:javascript:api", "test"]);
  assert.equal(json.failures.new.length, 1);
  assert.equal(failed.failures[0].file, "api/sum.test.js");

  commit(folder, below("api", project({ test: "node --test || true" })));
  assert.deepEqual(outcomesOf(await proofgate.verify(folder, "INCONCLUSIVE")), { "javascript in api": "INCONCLUSIVE", "javascript in web": "PASSED" });
});

test("a picked project's receipt covers that project alone", async () => {
  const folder = repository(siblings(false));
  const agent = await asked(folder);
  const run = await proofgate.verify(join(folder, "web"), "PASS");
  assert.deepEqual(outcomesOf(run), { "javascript in web": "PASSED", "javascript in api": "SKIPPED" });
  assert.deepEqual((await proofgate.verify(folder, "PASS", ["--project", "./web/"])).report.skill, run.report.skill);
  assert.deepEqual(await checked(run), [4, "PROJECT_MISMATCH"]);
  assert.deepEqual(await checked(run, "--project", "api"), [4, "PROJECT_MISMATCH"]);
  assert.deepEqual(await checked(run, "--project", "web"), [0, null]);

  await (await asked(join(folder, "web"))).expect("npm publish", "pass");
  for (const command of ["cd api && npm publish", "git push origin main"]) await agent.expect(command, "deny", /javascript in api.*--project api/);
  await proofgate.verify(folder, "FAIL", ["--project", "api"]);
  await proofgate.verify(folder, "PASS", ["--project", "web"]);
  await agent.expect("git push origin main", "deny", /javascript in api, which failed/);

  for (const wrong of ["nothing", "../web", "/web"]) {
    const { code, stderr } = await proofgate.run(["verify", folder, "--project", wrong]);
    assert.equal(code, 2, stderr);
  }
});

test("over MCP, one project's PASS proves no claim about the whole commit", async (context) => {
  const source = repository(siblings());
  const session = new Session(new Proofgate({ env: { PROOFGATE_ENGINE: "local" } }));
  context.after(() => session.close());
  await session.request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "tests", version: "1" } });
  const call = async (name, args) => (await session.request("tools/call", { name, arguments: args })).result.structuredContent;
  const verified = async (more) => {
    let run = await call("verify_repository", { source, ...more });
    while (!run.verdict) run = await call("get_run", { id: run.id });
    return run;
  };
  const isProven = async () => (await call("verify_claim", { claim: `The tests pass at commit ${git(source, "rev-parse", "HEAD")}` })).execute;
  const part = await verified({ project: "web" });
  assert.deepEqual([part.verdict, await isProven()], ["PASS", false]);
  assert.match(part.notes.join(), /not run \(javascript in api\)/);
  assert.deepEqual([(await verified()).verdict, await isProven()], ["PASS", true]);
});

test("weakened tests of one project are not excused by a run of another", async () => {
  const folder = repository(siblings(false));
  const first = git(folder, "rev-parse", "HEAD");
  const agent = await asked(folder);
  commit(folder, siblings());
  await proofgate.verify(folder, "PASS");
  await proofgate.verify(folder, "PASS", ["--project", "web", "--tests-from", first]);
  await agent.expect("git push origin main", "ask", /TESTS_MODIFIED.*api\/sum\.test\.js/);
  assert.deepEqual(outcomesOf(await proofgate.verify(folder, "FAIL", ["--tests-from", first])), { "javascript in api": "FAILED", "javascript in web": "PASSED" });
});

test("workspaces behind symbolic links are found, also in a project below the top", async () => {
  const folder = writeFiles(scratchFolder("linked"), below("app", {
    "package.json": { name: "root", workspaces: ["packages/*"] },
    "libs/a/package.json": { name: "a", version: "1.0.0", scripts: { test: "node -e \"process.exit(require('b') === 7 ? 3 : 0)\"" } },
    "packages/a": link("../libs/a"),
    "packages/b/package.json": { name: "b", version: "1.0.0", scripts: { test: "true" } },
    "packages/b/index.js": "module.exports = 7;",
    ".gitignore": "node_modules\n",
  }));
  execFileSync("npm", ["install", "--package-lock-only", "--offline", "--no-audit"], { cwd: join(folder, "app") });
  assert.match(readFileSync(join(folder, "app/package-lock.json"), "utf8"), /"packages\/a"/);
  const run = await proofgate.verify(repository({}, folder), "FAIL");
  assert.deepEqual([checkOf(run, "test").exitCode, outcomesOf(run)], [3, { "javascript in app": "FAILED" }]);
});

test("inspection says what the run would do", async () => {
  const inspected = async (files) => (await proofgate.json(["inspect", repository(files)])).json;
  const { "package-lock.json": lockfile, ...unlocked } = project({}, {}, { engines: { node: ">=18" }, workspaces: ["a"] });
  const { inspection } = await inspected({ ...unlocked, "npm-shrinkwrap.json": lockfile, ".nvmrc": "22\n", "a/package.json": { name: "a", scripts: { test: "mocha" } } });
  assert.deepEqual([inspection.scripts.test, inspection.nodeVersion, inspection.lockfile], ["a: mocha", "22", "npm-shrinkwrap.json"]);
  const idle = await inspected(project({}));
  assert.deepEqual([idle.supported, idle.reason], [false, "NO_SUPPORTED_SKILL"]);
  assert.match(idle.message, /neither a build nor a test script.*proofgate init/);
});

test("over HTTP, contract 1.0 gets only what it can read, and 1.1 the rest", async (context) => {
  const server = new Proofgate();
  const repositoryUrl = server.publish("siblings", siblings());
  const service = await Service.during(context, server);
  const inspect = async (more) => (await service.post("/api/inspect", { repositoryUrl, ref: mainBranch, ...more })).body;
  const first = await inspect({ project: "web" });
  assert.deepEqual([first.contractVersion, first.supported, first.reason], ["1.0", false, "NO_SUPPORTED_SKILL"]);

  const later = { contractVersion: "1.1", project: "web" };
  const { contractVersion, inspection } = await inspect(later);
  assert.deepEqual([contractVersion, inspection.selectedSkill], ["1.1", "projects@1"]);
  const { resolvedCommitSha } = inspection;
  const request = { repositoryUrl, resolvedCommitSha, resolvedRef: mainBranch, skill: { name: "projects", version: "1", hash: inspection.selectedSkillHash } };
  assertError(await service.submit(request), 400, "INVALID_REQUEST");
  const run = await service.ended(await service.start({ ...request, ...later, public: true }));
  assert.deepEqual([run.contractVersion, run.verdict, checkOf(run, "project:javascript:api").outcome], ["1.1", "PASS", "SKIPPED"]);
  assert.match((await service.get(`/api/badges/acme/siblings/${resolvedCommitSha}`)).text, /PASS, in part/);
  const pair = { baseline: { type: "run-id", value: run.id }, candidate: { type: "run-id", value: run.id } };
  assertError(await service.post("/api/comparisons", pair), 400, "INVALID_REQUEST");
  assert.equal((await service.post("/api/comparisons", { ...pair, contractVersion: "1.1" })).body.contractVersion, "1.1");

  const { skill } = await service.requestFor(server.publish("lone", testedProject()));
  const old = await service.ended(await service.start({ ...request, skill }));
  assert.deepEqual([old.contractVersion, old.report.skill.name, old.report.reasonCode], ["1.0", "node-typescript", "SKILL_HASH_MISMATCH"]);

  const remote = ["--server", service.url];
  assert.equal((await server.verify(repositoryUrl, "PASS", remote)).tests.passed, 2);
  assert.deepEqual((await server.verify(repositoryUrl, "PASS", [...remote, "--project", "api"])).findings, ["PROJECTS_NOT_RUN"]);
});

test("a GitHub repository is the same in any letter case", async (context) => {
  const server = new Proofgate();
  const flag = "test ! -e flag";
  const folder = repository(project({ test: flag }), join(server.mirror, "acme/calc"));
  writeFiles(server.mirror, { "Acme/Calc": link(folder) });
  const passed = await server.verify("acme/calc", "PASS");
  const broken = commit(folder, { flag: "" });
  const service = await Service.during(context, server);
  const failed = await service.ended(await service.start(await service.requestFor("https://github.com/Acme/Calc", { public: true })));
  assert.match((await service.get(`/api/badges/acme/calc/${broken}`)).text, /FAIL/);
  assert.ok((await server.json(["compare", passed.id, failed.id])).json.comparison.driftLabels.includes("VERDICT_DRIFT"));
});
