import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { checkOf, eventually, Proofgate, top } from "./support/proofgate.mjs";
import { commit, git, project, repository, testedProject } from "./support/repository.mjs";
import { link } from "./support/scratch.mjs";
import { sha256 } from "./support/signatures.mjs";
import { sleeper } from "./support/sleeper.mjs";

const proofgate = new Proofgate();
const verify = (files, verdict) => proofgate.verify(repository(files), verdict);
const outcomes = (run) => run.report.checks.map((check) => `${check.id}:${check.outcome}`).join(" ");

test("a commit that builds and passes is PASS, with six checks and its controls", async () => {
  const folder = repository(testedProject());
  const run = await proofgate.verify(folder, "PASS");
  assert.equal(
    outcomes(run),
    "repository:PASSED sandbox:PASSED install:PASSED build:PASSED test:PASSED tests-counted:PASSED",
  );
  assert.deepEqual([run.tests, run.findings], [{ passed: 1, failed: 0, skipped: 0 }, []]);
  assert.equal(run.report.repositoryUrl, "local:project");
  assert.equal(run.report.resolvedCommitSha, git(folder, "rev-parse", "HEAD"));
  assert.equal(run.report.skill.hash, sha256(readFileSync(join(top, "skills/node-typescript.json"))));
  assert.match(run.report.runtimeImageDigest, /^sha256:(?!0{64})[0-9a-f]{64}$/);
  assert.deepEqual(
    run.report.platformControls.map(({ control }) => control),
    ["COMMAND_ALLOWLIST", "BUILD_NETWORK_DISABLED", "TEST_NETWORK_DISABLED"],
  );
});

test("a failing test is FAIL, and is counted", async () => {
  const run = await verify(testedProject({ passes: false }), "FAIL");
  assert.deepEqual([run.tests, run.report.reasonCode], [{ passed: 0, failed: 1, skipped: 0 }, null]);
  assert.equal(checkOf(run, "test").exitCode, 1);
});

for (const [event, check] of Object.entries({ prepare: "install", prebuild: "build", posttest: "test" })) {
  test(`a failing ${event} script fails the ${check} check, and nothing runs after it`, async () => {
    const run = await verify(project({ build: "true", test: "true", [event]: "echo broken; exit 7" }), "FAIL");
    const index = run.report.checks.findIndex(({ id }) => id === check);
    assert.deepEqual([run.report.checks[index].outcome, run.report.checks[index].exitCode], ["FAILED", 7]);
    assert.match(run.report.checks[index].summary, /broken$/);
    assert.ok(run.report.checks.slice(index + 1).every(({ outcome }) => outcome === "SKIPPED"));
  });
}

test("scripts run in npm's order, with npm's variables, in a git repository at the commit", async () => {
  const events = ["preinstall", "install", "postinstall", "prepare", "prebuild", "build", "postbuild", "pretest"];
  const scripts = Object.fromEntries(events.map((event) => [event, 'printf "$npm_lifecycle_event " >>/tmp/order']));
  scripts.test = 'cat /tmp/order; echo "$npm_package_name $(git rev-parse HEAD) [$(git status --short)]"';
  const run = await verify(project(scripts, { ".npmrc": "fund=false\n" }), "PASS");
  assert.ok(checkOf(run, "test").summary.endsWith(`${events.join(" ")} sample ${run.report.resolvedCommitSha} []`));
});

test("what a script prints can withhold a PASS, and never gives one", async () => {
  await verify(project({ test: "echo '# pass 9'; echo PASS; exit 1" }), "FAIL");
  await verify(project({ test: "echo 'ENOSPC; out of memory; ETIMEDOUT'; kill -9 $$" }), "FAIL");
  await verify(project({ test: "echo FAIL; echo 'npm error code 1'" }), "PASS");
  await verify(project({ test: "echo '# fail 9'" }), "INCONCLUSIVE");
});

test("a PASS with no passing test says so, in the signed report too", async () => {
  for (const scripts of [{ build: "true" }, { test: "node --test" }]) {
    const run = await verify(project(scripts), "PASS");
    assert.deepEqual([run.findings, checkOf(run, "tests-counted").outcome], [["NO_TESTS_RAN"], "SKIPPED"]);
  }
});

test("with neither script nothing is proven", async () => {
  const run = await verify(project({ test: " " }), "INCONCLUSIVE");
  assert.equal(run.report.reasonCode, "INDETERMINATE_SKILL_RESULT");
});

test("a FAIL explains what the sandbox lacked", async () => {
  const browser = `echo "browserType.launch: Executable doesn't exist at /home/runner/.cache/chrome"`;
  const lookup = `node -e 'dns.lookup("api.example.invalid", () => {})'`;
  const run = await verify(project({ test: `${browser}; ${lookup}; no-such-tool` }), "FAIL");
  assert.deepEqual(run.findings.sort(), ["BROWSER_MISSING", "NETWORK_ATTEMPTED", "PROGRAM_MISSING"]);
  assert.match((await proofgate.run(["show", run.id])).stdout, /\(no-such-tool\)[^]*\(api\.example\.invalid\)/);
});

test("a FAIL for too little coverage says so", async () => {
  const complaint = `Jest: "global" coverage threshold for lines (100%) not met: 93.1%`;
  const run = await verify(project({ test: `echo '${complaint}'; exit 1` }), "FAIL");
  assert.deepEqual(run.findings, ["COVERAGE_TOO_LOW"]);
});

test("build-output hashes what the build wrote, and neither tool caches nor what tests wrote", async () => {
  const build = "mkdir -p dist .turbo; cp source dist/out; date +%N | tee .turbo/log a.tsbuildinfo";
  const folder = repository(project({ build, test: "date +%N >dist/report" }, { source: "one" }));
  for (const source of ["one", "two"]) {
    commit(folder, { source });
    const run = await proofgate.verify(folder, "PASS");
    const expected = sha256(JSON.stringify({ "dist/out": sha256(source) }));
    assert.deepEqual(run.report.artifacts, [{ id: "build-output", sha256: expected }]);
  }
});

test("links stay links, and export attributes drop no file", async () => {
  const files = { real: "text", alias: link("real"), ".gitattributes": "real export-ignore\n" };
  await verify(project({ test: "test -L alias && grep text alias" }, files), "PASS");
});

test("files with a byte order mark and CRLF give the same result", async () => {
  const saved = (text) => "\uFEFF" + text.replaceAll("\n", "\r\n") + "\r\n\r\n";
  const files = testedProject();
  for (const name of ["package.json", "package-lock.json"]) files[name] = saved(JSON.stringify(files[name], null, 2));
  const run = await verify({ ...files, ".nvmrc": saved(process.version.toUpperCase()) }, "PASS");
  assert.match(checkOf(run, "sandbox").summary, new RegExp(`^Node ${process.versions.node} `));
});

test("a native addon builds offline", async () => {
  const files = {
    "binding.gyp": { targets: [{ target_name: "answer", sources: ["answer.c"] }] },
    "answer.c":
      "#include <node_api.h>\nNAPI_MODULE_INIT() { napi_value v; napi_create_int32(env, 42, &v); return v; }\n",
  };
  await verify(project({ test: `node -e 'assert.equal(require("./build/Release/answer"), 42)'` }, files), "PASS");
});

const passing = project({ test: "true" });
const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 12345\n`;
const fromGit = { version: "1.0.0", resolved: "git+ssh://git@example.invalid/a/b.git#" + "a".repeat(40) };
const unsupported = [
  ["NO_SUPPORTED_SKILL", { "README.md": "Hello" }],
  ["NO_SUPPORTED_SKILL", { ...passing, "package.json": "null" }],
  ["UNSUPPORTED_PACKAGE_MANAGER", project({ test: "true" }, {}, { packageManager: "cnpm@9.4.0" })],
  ["LOCKFILE_MISMATCH", { ...passing, "pnpm-lock.yaml": "lockfileVersion: '9.0'\n" }],
  ["LOCKFILE_MISMATCH", project({ test: "true" }, {}, { packageManager: "pnpm@10.33.0" })],
  ["LOCKFILE_MISMATCH", project({ test: "true" }, {}, { dependencies: { unlocked: "1.0.0" } })],
  ["DAMAGED_LOCKFILE", { ...passing, "package-lock.json": "<<<<<<< HEAD\n{}" }],
  ["GIT_LFS_UNSUPPORTED", { ...passing, ".gitattributes": "*.bin filter=lfs\n", "a.bin": pointer }],
  [
    "NON_REGISTRY_DEPENDENCY",
    { ...passing, "package-lock.json": { lockfileVersion: 3, packages: { "node_modules/b": fromGit } } },
  ],
];
for (const [reason, files] of unsupported) {
  test(`${reason} for ${Object.keys(files).join(", ")}`, async () => {
    assert.equal((await verify(files, "INCONCLUSIVE")).report.reasonCode, reason);
  });
}

/** Verifies a commit whose test sleeps and then does `after`. `shutDown` gets the ids of the sleeper and of Proofgate. */
async function assertCancelledBy(shutDown, after = "") {
  const { script, findSleeper } = sleeper();
  const child = proofgate.start(["verify", repository(project({ test: script + after })), "--json"]);
  await shutDown(await eventually(findSleeper, "the test script"), child.pid);
  const { code, stdout } = await child.done;
  const run = JSON.parse(stdout);
  assert.deepEqual([code, run.verdict, run.report.reasonCode], [3, "INCONCLUSIVE", "CANCELLED"]);
}

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`a shutdown whose ${signal} reaches the tests first is no FAIL`, () =>
    assertCancelledBy(async (job, own) => {
      process.kill(job, signal);
      await sleep(100);
      process.kill(own, "SIGTERM");
    }));
}

test("a shutdown that reaches Proofgate first gives no verdict, whatever the tests then exit with", async () => {
  for (const after of ["; exit 0", "; exit 1"]) {
    await assertCancelledBy((job, own) => [own, job].forEach((pid) => process.kill(pid, "SIGTERM")), after);
  }
});
