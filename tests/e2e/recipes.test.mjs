import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Agent, installation } from "./support/agent.mjs";
import { Proofgate, checkOf } from "./support/proofgate.mjs";
import { below, failingPython, outcomesOf } from "./support/projects.mjs";
import { commit, git, project, repository, testedProject } from "./support/repository.mjs";

const guarded = installation();
const proofgate = new Proofgate({ home: guarded.home });
const recipe = (...entries) => ({ ".proofgate.toml": entries.map((entry) => `[[projects]]\n${entry}\n`).join("\n") });
const recipeHash = (run) => run.report.artifacts.find(({ id }) => id === "recipe").sha256;

const sum = (sign) => ({ "sum.c": `int sum(int a, int b) { return a ${sign} b; }\n` });
const checksSum = (expected) => ({
  "tests/sum.c": `#include <stdio.h>\nint sum(int, int);\nint main(void) { int ok = sum(1, 2) == ${expected}; printf("1..1\\n%s 1 - adds\\n", ok ? "ok" : "not ok"); return !ok; }\n`,
});

test("a Make project: nothing to run, init, PASS, and FAIL once broken", async () => {
  const policy = '[files]\nprotected = ["sum.h"]';
  const Makefile = "run: sum.c tests/sum.c\n\t$(CC) -o $@ $^\ncheck: run\n\t./run\n";
  const folder = repository({ ...sum("+"), ...checksSum(3), Makefile, ".proofgate.toml": policy });
  assert.match(checkOf(await proofgate.verify(folder, "INCONCLUSIVE"), "repository").summary, /make in \..*proofgate init/);

  assert.equal((await proofgate.run(["init"], { cwd: join(folder, "tests") })).code, 0);
  const written = readFileSync(join(folder, ".proofgate.toml"), "utf8");
  assert.ok(written.startsWith(policy), written);
  const again = await proofgate.run(["init"], { cwd: folder });
  assert.deepEqual([again.code, readFileSync(join(folder, ".proofgate.toml"), "utf8")], [2, written]);
  await proofgate.verify(folder, "INCONCLUSIVE");

  const good = commit(folder);
  const run = await proofgate.verify(folder, "PASS");
  assert.deepEqual([run.report.skill.name, outcomesOf(run), run.tests.passed], ["commands", { "make in .": "PASSED" }, 1]);
  await new Agent(guarded, folder).expect("ls", "pass");

  commit(folder, sum("-"));
  await proofgate.verify(folder, "FAIL");
  commit(folder, checksSum(-1));
  const bent = await proofgate.verify(folder, "PASS");
  assert.deepEqual((await proofgate.json(["compare", run.id, bent.id])).json.findings, ["TESTS_MODIFIED"]);
  await proofgate.verify(folder, "FAIL", ["--tests-from", good]);
});

test("a CMake project runs as init writes it", async () => {
  const lists = "cmake_minimum_required(VERSION 3.16)\nproject(sum C)\nenable_testing()\nadd_executable(run sum.c tests/sum.c)\nadd_test(NAME adds COMMAND run)\n";
  const folder = repository(below("native", { ...sum("+"), ...checksSum(3), "CMakeLists.txt": lists }));
  await proofgate.run(["init"], { cwd: folder });
  commit(folder);
  const run = await proofgate.verify(folder, "PASS");
  assert.deepEqual([outcomesOf(run), run.tests.passed], [{ "cmake in native": "PASSED" }, 1]);
  commit(folder, below("native", sum("-")));
  await proofgate.verify(folder, "FAIL");
});

test("a recipe brings a Python folder under the receipt", async () => {
  const folder = repository({ ...testedProject(), ...below("py", failingPython) });
  await proofgate.run(["init"], { cwd: folder });
  commit(folder);
  assert.deepEqual(outcomesOf(await proofgate.verify(folder, "FAIL")), { "javascript in .": "PASSED", "python in py": "FAILED" });
  // With nothing declared, a command has the system's Python and its packages, and needs no index.
  commit(folder, { ".proofgate.toml": `[[projects]]\npath = "py"\ntest = "python3 -c 'import pip' && python3 -m unittest"\n` });
  assert.deepEqual((await proofgate.verify(folder, "FAIL", [], { env: { PIP_NO_INDEX: "1" } })).failedTests, ["T > test_add"]);
});

test("a recipe's commands and variables stand in for a project's scripts, and count as its test configuration", async () => {
  const strict = 'path = "."\ntest = "npm run unit"\nbuild = ""\nenv = { MODE = "strict" }';
  const scripts = { build: "false", test: "false", unit: 'test "$MODE" = strict && test ! -e bug' };
  const folder = repository({ ...project(scripts), ...recipe(strict) });
  const first = git(folder, "rev-parse", "HEAD");
  const run = await proofgate.verify(folder, "PASS");
  assert.deepEqual([run.report.skill.name, checkOf(run, "build").outcome], ["projects", "SKIPPED"]);

  commit(folder, { ".proofgate.toml": `\ufeff# Saved elsewhere\n\n${recipe(strict)[".proofgate.toml"]}`.replaceAll("\n", "\r\n") });
  const resaved = await proofgate.verify(folder, "PASS");
  assert.equal(recipeHash(resaved), recipeHash(run));
  assert.deepEqual((await proofgate.json(["compare", run.id, resaved.id])).json.findings, []);

  for (const [cheat, finding] of [[recipe('path = "."\ntest = "true"\nbuild = ""'), "TEST_CONFIG_CHANGED"], [{ ...recipe(strict), ...project({ ...scripts, unit: "true" }) }, "TEST_SCRIPT_CHANGED"]]) {
    commit(folder, { bug: "", ...cheat });
    const cheated = await proofgate.verify(folder, "PASS");
    assert.ok((await proofgate.json(["compare", run.id, cheated.id])).json.findings.includes(finding), finding);
    await proofgate.verify(folder, "FAIL", ["--tests-from", first]);
  }
});

test("a broken recipe or a missing program is INCONCLUSIVE, with the cause", async () => {
  const folder = repository({ ...testedProject(), ...recipe('path = "."\ntset = "true"') });
  assert.match(checkOf(await proofgate.verify(folder, "INCONCLUSIVE"), "repository").summary, /line 3: projects\.tset is unknown/);
  commit(folder, recipe('path = "."\necosystem = "commands"\ntest = "no-such-program"'));
  assert.equal((await proofgate.verify(folder, "INCONCLUSIVE")).report.reasonCode, "BUILD_TOOLS_MISSING");
});
