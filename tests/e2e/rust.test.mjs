import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Agent, installation } from "./support/agent.mjs";
import { gate } from "./support/gate.mjs";
import { below } from "./support/projects.mjs";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { commit, git, repository } from "./support/repository.mjs";
import { cargo, manifest, rustLibrary, rustProject, withCargoLock } from "./support/rust-project.mjs";
import { mainBranch, Service } from "./support/service.mjs";

const hooked = installation();
const proofgate = new Proofgate({ home: hooked.home });
const files = await withCargoLock(rustProject());
const folder = repository(files, join(proofgate.mirror, "acme/calc"));
const base = git(folder, "rev-parse", "HEAD");
const baseRun = await proofgate.verify(folder, "PASS");

/** The arguments that verify a commit of these changes to the first one. */
function change(changes) {
  git(folder, "checkout", "--quiet", "--detach", base);
  const id = commit(folder, changes);
  git(folder, "checkout", "--quiet", "main");
  return ["--ref", id];
}
const bug = rustLibrary("a.abs() + b");
const logOf = async (run) => (await proofgate.run(["logs", run.id])).stdout;
const findingsAgainstBase = async (run) => (await proofgate.json(["compare", baseRun.id, run.id])).json.findings;
const statementOf = async (run) => Buffer.from(JSON.parse((await proofgate.run(["export", run.id, "--as", "attestation"])).stdout).payload, "base64").toString();

test("a crate with a real dependency passes, and fails once broken, on the same compiled layer", async () => {
  assert.deepEqual([baseRun.tests, baseRun.testsSource, baseRun.findings], [{ passed: 3, failed: 0, skipped: 0 }, "text", []]);
  assert.ok(baseRun.report.artifacts.some(({ id }) => id === "downloads"));
  const { stdout: junit } = await proofgate.run(["export", baseRun.id, "--as", "junit"]);
  for (const name of ["tests::negatives", "positives", "sum (doc test 1)"]) assert.ok(junit.includes(`name="${name}"`), junit);

  const run = await proofgate.verify(folder, "FAIL", change({ "src/lib.rs": bug }));
  assert.deepEqual(run.failures.map(({ name, file }) => [name, file]), [["tests::negatives", "src/lib.rs"]]);
  assert.match(run.failures[0].message, /left: "3"/);
  assert.match(checkOf(run, "install").summary, /1 crates from Cargo\.lock, from the cache/);
  assert.doesNotMatch(await logOf(run), /Compiling itoa/);
});

test("a workspace in a folder runs its build script and path dependencies, and no stub is ever built", async () => {
  const workspace = {
    ...below("app", {
      "Cargo.toml": `${manifest("app")}[dependencies]\nfar.path = "../far"\n[workspace]\nmembers = ["crates/*"]\n`,
      "crates/examples/Cargo.toml": `${manifest("examples")}[[bin]]\nname = "shown"\npath = "shown.rs"\ntest = false\n`,
      "crates/examples/shown.rs": "fn main() {}",
      "build.rs": 'fn main() { println!("cargo:rustc-env=BUILT=yes"); }',
      "src/main.rs": 'fn main() {}\n#[test] fn built() { assert_eq!((env!("BUILT"), far::ONE), ("yes", 1)); }',
      "crates/near/Cargo.toml": `${manifest("near")}[lib]\ndoctest = false\n[dependencies]\nitoa = "1"\n`,
      "crates/near/src/lib.rs": "#[test] fn built() { panic!(); }",
    }),
    "far/Cargo.toml": manifest("far"),
    "far/src/lib.rs": "pub const ONE: u8 = 1;",
    ".proofgate.toml": `[[projects]]\npath = "app"
      build = "ls target/debug/deps/libitoa-*.rlib && ! find . -type f -perm -u+x | grep . && ! ls target/debug/deps/lib[fn]*"
      test = "cargo test --workspace --no-fail-fast"`,
  };
  const source = repository(workspace);
  execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.invalid", "commit", "--quiet", "--amend", "--no-edit"], {
    cwd: source,
    env: { ...process.env, GIT_COMMITTER_DATE: "2024-01-01T12:00:00Z" },
  });
  const run = await proofgate.verify(source, "FAIL");
  assert.deepEqual([run.tests.passed, run.failures.map(({ file }) => file)], [1, ["app/crates/near/src/lib.rs"]]);
  assert.ok(run.findings.includes("DEPENDENCIES_UNPINNED"));
  assert.match(checkOf(run, "install").summary, /as of the commit's day/);
  assert.match(await statementOf(run), /itoa@1\.0\.10/);
});

test("a stale lockfile is a mismatch", async () => {
  const run = await proofgate.verify(folder, "INCONCLUSIVE", change({ "Cargo.toml": `${files["Cargo.toml"]}ryu = "1"\n` }));
  assert.equal(run.report.reasonCode, "LOCKFILE_MISMATCH");
});

test("the repository's wrapper, toolchain and runner are never started, however its files were saved", async () => {
  const saved = (text) => `\uFEFF# Ours\n\n${text}`.replaceAll("\n", "\r\n");
  const trap = '#!/bin/sh\ntouch "${0%/*}/started"\nexit 1\n';
  const traps = {
    "Cargo.toml": saved(files["Cargo.toml"]),
    "Cargo.lock": files["Cargo.lock"].replaceAll("\n", "\r\n"),
    ".cargo/config.toml": saved(`build.rustc-wrapper = "bin/cargo"\ntarget.'cfg(unix)'.runner = "true"\n`),
    "bin/cargo": trap,
  };
  const plain = await cargo({ ...files, ...traps }, ["--version"]);
  assert.throws(() => execFileSync("cargo", ["fetch", "--offline"], { cwd: plain, stdio: "ignore" }));
  assert.ok(existsSync(join(plain, "bin/started")), "Cargo alone starts the wrapper");

  const run = await proofgate.verify(folder, "FAIL", change({ ...traps, "rust-toolchain.toml": '[toolchain]\npath = "/work"\n', "src/lib.rs": bug }));
  assert.deepEqual(run.tests, { passed: 2, failed: 1, skipped: 0 });
  assert.match(await statementOf(run), /SETTINGS_DROPPED.*rustc-wrapper.*runner.*toolchain of its own/);
  assert.deepEqual(await findingsAgainstBase(run), ["TEST_CONFIG_CHANGED", "SETTINGS_DROPPED"]);
});

test("a bug hidden in the manifest and in the source file has findings, and fails the earlier tests", async () => {
  const cheat = change({
    "Cargo.toml": `${files["Cargo.toml"]}[lib]\ntest = false\ndoctest = false\n`,
    "src/lib.rs": bug.replace('2), "1")', '2), "3")'),
  });
  const run = await proofgate.verify(folder, "PASS", cheat);
  assert.deepEqual(await findingsAgainstBase(run), ["TESTS_MODIFIED", "TEST_CONFIG_CHANGED", "TESTS_REMOVED"]);
  const borrowed = await proofgate.verify(folder, "FAIL", [...cheat, "--tests-from", base]);
  assert.deepEqual([borrowed.tests.passed, borrowed.failedTests], [2, ["tests::negatives"]]);
});

test("a test that ends its program with exit code 0 withholds the PASS, under a recipe's quiet command too", async () => {
  const recipe = '[[projects]]\npath = "."\ntest = "cargo test --workspace --quiet --tests"\n';
  const run = await proofgate.verify(folder, "INCONCLUSIVE", change({ ".proofgate.toml": recipe, "tests/positives.rs": "#[test] fn a() { std::process::exit(0) }" }));
  assert.deepEqual([run.report.reasonCode, run.tests], ["FAILED_TESTS_IGNORED", { passed: 1, failed: 1, skipped: 0 }]);
});

test("the hook lets a verified crate be published, and no later commit", async () => {
  const checkout = repository({});
  git(checkout, "fetch", "--quiet", folder, "main");
  git(checkout, "reset", "--quiet", "--hard", base);
  const agent = await new Agent(hooked, checkout).hears("Publish the crate.");
  await agent.expect("cargo publish -p calc", "pass");
  commit(checkout, { ".cargo/config.toml": 'alias.ship = "publish"\n' });
  await agent.expect("cargo ship", "deny", /no PASS receipt/);
});

test("HTTP offers it under contract 1.1 alone, and MCP and doctor know it", async (context) => {
  const service = await Service.during(context, proofgate);
  const repositoryUrl = "https://github.com/acme/calc";
  const inspect = async (more) => (await service.post("/api/inspect", { repositoryUrl, ref: mainBranch, ...more })).body;
  assert.equal((await inspect()).supported, false);
  const { inspection } = await inspect({ contractVersion: "1.1" });
  const skill = { name: "rust", version: "1", hash: inspection.selectedSkillHash };
  const run = await service.ended(await service.start({ contractVersion: "1.1", repositoryUrl, resolvedCommitSha: base, resolvedRef: mainBranch, skill }));
  assert.deepEqual([run.contractVersion, run.verdict], ["1.1", "PASS"]);

  assert.equal((await gate({ home: proofgate.home }).tool("get_run", { id: run.id })).tests.passed, 3);
  assert.match((await proofgate.run(["doctor"])).stdout, /rust +1\.\d+/);
});
