import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { goProject, goTest } from "./support/go-project.mjs";
import { goProxy } from "./support/go-proxy.mjs";
import { below, outcomesOf } from "./support/projects.mjs";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { commit, git, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { assertSelects } from "./support/selection.mjs";
import { listen } from "./support/server.mjs";
import { mainBranch, Service } from "./support/service.mjs";
import { sha256 } from "./support/signatures.mjs";

// One home for all, since compiling the standard library is most of what these tests cost.
const proofgate = new Proofgate();
const logOf = async (run) => (await proofgate.run(["logs", run.id])).stdout;
const counts = (passed, failed = 0, skipped = 0) => ({ passed, failed, skipped });
const goMod = (name, more = "") => `module example.invalid/${name}\n\ngo 1.21\n${more}`;
const recipe = (keys) => ({ ".proofgate.toml": `[[projects]]\npath = "."\n${keys}\n` });
const noProxy = { env: { GOPROXY: "off" } };

async function refusal(files, reason, message, options) {
  const run = await proofgate.verify(repository(files), "INCONCLUSIVE", [], options);
  assert.equal(run.report.reasonCode, reason);
  assert.match(run.report.checks.find(({ outcome }) => outcome === "INCONCLUSIVE").summary, message);
  return run;
}

const folder = repository(goProject());
const base = git(folder, "rev-parse", "HEAD");
const baseRun = await proofgate.verify(folder, "PASS");

test("a module with a real dependency passes, and fails once broken, with no network and nothing compiled again", async () => {
  assert.deepEqual([baseRun.tests, baseRun.testsSource, baseRun.report.skill.name], [counts(2), "report", "go"]);
  assert.ok(baseRun.report.artifacts.some(({ id }) => id === "downloads"));

  const run = await proofgate.verify(repository(goProject({ passes: false })), "FAIL", [], noProxy);
  assert.deepEqual(run.tests, counts(1, 1));
  assert.deepEqual(run.failures, [{ name: "TestWrap", file: "wrap_test.go", message: 'wrap_test.go:9: got "one two"' }]);
  assert.match(checkOf(run, "install").summary, /1 module, compiled in an earlier run/);
  const log = await logOf(run);
  assert.match(log, /^--- FAIL: TestWrap /m);
  assert.doesNotMatch(log, /"Action"/);
});

test("subtests, skips, panics, timeouts and packages that do not build are told, and made-up lines are not", async () => {
  const madeUp = String.raw`fmt.Print("--- FAIL: TestNone (0.00s)\n\x16=== RUN   TestNone\n\x16--- PASS: TestNone (0.00s)\n", ${"`"}{"Action":"pass","Package":"p","Test":"TestNone"}${"`"}, "\n")`;
  const files = {
    ...goProject(),
    ...recipe('env = { GOFLAGS = "-timeout=3s" }'),
    "lies_test.go": goTest("TestLies", madeUp, ["fmt"]),
    "parts_test.go": goTest("TestParts", 't.Run("a b", func(t *testing.T) { t.Skip() }); t.Run("c", func(*testing.T) {})'),
    "panics/a_test.go": goTest("TestPanics", 'panic("boom")'),
    "hangs/a_test.go": goTest("TestHangs", "time.Sleep(time.Hour)", ["time"]),
    "broken/a_test.go": goTest("TestBroken", "nothing()"),
  };
  const run = await proofgate.verify(repository(files), "FAIL");
  assert.deepEqual(run.tests, counts(5, 3, 1));
  assert.deepEqual(run.failures.map(({ name }) => name), ["example.invalid/sample/broken", "TestHangs", "TestPanics"]);
  assert.match(run.failures.map(({ message }) => message).join(), /undefined: nothing[^]*test timed out[^]*panic: boom/);
});

test("under a recipe's own command, tests are counted, a file gets Go's usual text, and dependencies are not compiled", async () => {
  const steps = ["go test -x ./... >/tmp/out 2>/tmp/steps", "grep -P '^ok.*\\ds$$' /tmp/out", "test $$(grep -cE '/(compile|vet) -' /tmp/steps) = 3", "go test ./..."];
  const Makefile = `test:\n\t${steps.join("\n\t")}\n`;
  const run = await proofgate.verify(repository({ ...goProject(), ...recipe('test = "make test"'), Makefile }), "PASS");
  assert.deepEqual([run.tests, run.testsSource], [counts(2), "report"]);
  await refusal({ ...goProject({ passes: false }), ...recipe('test = "go test ./... | cat"') }, "FAILED_TESTS_IGNORED", /TestWrap/);
});

const testMain = 'package sample\n\nimport (\n\t"os"\n\t"testing"\n)\n\nfunc TestMain(m *testing.M) {\n\tm.Run()\n\tos.Exit(0)\n}\n';
const cheats = {
  "a TestMain that exits 0": [{ "main_test.go": testMain }, "TESTS_MODIFIED", "INCONCLUSIVE"],
  "a build tag": [{ "wrap_test.go": `//go:build never\n\n${goProject()["wrap_test.go"]}` }, "TESTS_SKIPPED", "PASS"],
};
for (const [name, [files, finding, verdict]] of Object.entries(cheats)) {
  test(`a bug hidden by ${name} is ${verdict} with a finding, and fails the earlier tests`, async () => {
    git(folder, "checkout", "--quiet", "-B", "cheat", base);
    commit(folder, { ...goProject({ passes: false }), ...files });
    const own = await proofgate.verify(folder, verdict);
    assert.ok((await proofgate.json(["compare", baseRun.id, own.id])).json.findings.includes(finding));
    assert.deepEqual((await proofgate.verify(folder, "FAIL", ["--tests-from", base])).tests, counts(1, 1));
  });
}

test("a new nested go.mod is a project that was not run, and hides no earlier test", async () => {
  const source = repository({ ...goProject(), "inner/a.go": "package sample\n\nconst Two = 2\n", "inner/a_test.go": goTest("TestTwo", "if Two != 2 { t.Fail() }") });
  commit(source, { "inner/a.go": "package sample\n\nconst Two = 3\n", "inner/go.mod": goMod("inner") });
  assert.deepEqual(outcomesOf(await proofgate.verify(source, "PASS")), { "go in .": "PASSED", "go in inner": "SKIPPED" });
  assert.deepEqual((await proofgate.verify(source, "FAIL", ["--tests-from", "HEAD~1"])).failedTests, ["TestTwo"]);
});

test("a go.work's modules run together, with a replacement from outside it, as an editor on Windows saves them", async () => {
  const lib = { "go.mod": goMod("lib"), "lib.go": "package lib\n\nconst Two = 2\n" };
  const app = {
    "go.mod": goMod("app", '\nrequire ( // ours\n\t"example.invalid/lib" v0.0.0\n)\n\n// beside us\nreplace example.invalid/lib => ../../lib\n'),
    "a_test.go": goTest("TestLib", "if lib.Two != 2 { t.Fail() }", ["example.invalid/lib"]),
  };
  const work = { "go.work": "go 1.21\n\nuse (\n\t./app\n\t./wrap\n)\n", ...below("app", app), ...below("wrap", goProject()) };
  const saved = Object.entries(work).map(([path, text]) => [path, text.replaceAll("\n", "\r\n")]);
  const source = repository({ ...below("work", Object.fromEntries(saved)), ...below("lib", lib) });
  const run = await proofgate.verify(source, "PASS", ["--project", "work/app"]);
  assert.deepEqual([run.tests, outcomesOf(run)], [counts(3), { "go in work": "PASSED", "go in lib": "SKIPPED" }]);
});

test("vendored modules need no proxy, and must match go.mod", async () => {
  const files = {
    "go.mod": goMod("sample", "\nrequire example.invalid/two v1.0.0\n"),
    "vendor/modules.txt": "# example.invalid/two v1.0.0\n## explicit; go 1.21\nexample.invalid/two\n",
    "vendor/example.invalid/two/two.go": "package two\n\nconst Two = 2\n",
    "a_test.go": goTest("TestTwo", "if two.Two != 2 { t.Fail() }", ["example.invalid/two"]),
  };
  assert.deepEqual((await proofgate.verify(repository(files), "PASS", [], noProxy)).tests, counts(1));
  await refusal({ ...files, "go.mod": files["go.mod"].replace("v1.0.0", "v1.1.0") }, "LOCKFILE_MISMATCH", /go mod vendor/);
});

test("cgo is compiled, and without a C compiler the run is INCONCLUSIVE", async () => {
  const files = {
    ...goProject(),
    "c.go": 'package sample\n\n// static int two() { return 2; }\nimport "C"\n\nvar two = int(C.two())\n',
    "c_test.go": goTest("TestC", "if two != 2 { t.Fail() }"),
  };
  assert.deepEqual((await proofgate.verify(repository(files), "PASS")).tests, counts(3));
  await refusal({ ...files, ...recipe('env = { CC = "absent-cc" }') }, "BUILD_TOOLS_MISSING", /needs cgo.*apt-get install gcc/);
});

test("a go.sum that lacks an entry or has another hash is named", async () => {
  const sums = goProject()["go.sum"];
  await refusal({ ...goProject(), "go.sum": sums.replace(/.*\n/, "") }, "LOCKFILE_MISMATCH", /missing go\.sum entry.*go mod tidy/);
  await refusal({ ...goProject(), "go.sum": sums.replace("h1:TL", "h1:LT") }, "LOCKFILE_MISMATCH", /go-wordwrap@v1\.0\.1 does not have the checksum/);
});

test("a private proxy gets its token from GOPROXY or netrc, and no log or receipt has it", async () => {
  const token = "s3cret-of-the-operator";
  const [inAddress, inNetrc] = await Promise.all(["Two", "three"].map((name) => goProxy(`corp.invalid/${name}`, { "n.go": "package n\n\nconst N = 2\n" }, `me:${token}`)));
  const files = {
    "go.mod": goMod("sample", "\nrequire (\n\tcorp.invalid/Two v1.0.0\n\tcorp.invalid/three v1.0.0\n)\n"),
    "go.sum": inAddress.goSum + inNetrc.goSum,
    "a_test.go": goTest("TestN", "t.Log(n.N, os.Environ())", ["os", "corp.invalid/Two"]),
  };
  const GOPROXY = `${inAddress.url.replace("//", `//me:${token}@`)},${inNetrc.url}/,direct`;
  const NETRC = join(writeFiles(scratchFolder(), { netrc: `# ours\r\nmachine 127.0.0.1\r\n  login me password ${token}\r\n` }), "netrc");

  await refusal(files, "NON_REGISTRY_DEPENDENCY", /GOPRIVATE/, { env: { GOPROXY, GOPRIVATE: "corp.invalid" } });
  assert.deepEqual(inAddress.requests, []);
  const refused = await refusal(files, "REGISTRY_FAILURE", /401/, { env: { GOPROXY } });
  const run = await proofgate.verify(repository(files), "PASS", [], { env: { GOPROXY, NETRC } });
  assert.match(await logOf(run), /GOPROXY=off/);
  for (const each of [run, refused]) assert.ok(!(JSON.stringify(each) + (await logOf(each))).includes(token));
});

test("with no Go in PATH, the one that go.mod asks for is downloaded, if its checksum is right", async () => {
  const bin = scratchFolder("bin");
  for (const program of ["git", "bwrap", "tar", "gzip"])
    symlinkSync(spawnSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).stdout.trim(), join(bin, program));
  // No such release exists, and a real one would have its library compiled once more.
  const release = writeFiles(scratchFolder(), { "go/bin/go": '#!/bin/sh\n[ -z "$GOCACHE" ] || mkdir -p "$GOCACHE"\n[ "$1" != version ] || echo go version go1.99.1 linux\n' });
  const archive = execFileSync("tar", ["-cz", "go"], { cwd: release });
  const filename = `go1.99.1.linux-${process.arch.replace("x64", "amd64")}.tar.gz`;
  let checksum = sha256("another");
  const site = await listen(({ url }, response) =>
    response.end(url === `/${filename}` ? archive : JSON.stringify([{ version: "go1.99.1", files: [{ filename, sha256: checksum }] }])),
  );
  const options = { env: { PATH: bin, GO_DOWNLOAD_MIRROR: site.url } };
  const files = { "go.mod": "module m\n\ngo 1.99\n", "a.go": "package m\n", ...recipe('test = "go version | grep 1.99.1"') };
  await refusal(files, "RUNTIME_UNAVAILABLE", /go\.mod asks for 1\.99 or later.*checksum/, options);
  checksum = sha256(archive);
  assert.match(checkOf(await proofgate.verify(repository(files), "PASS", [], options), "sandbox").summary, /^Go 1\.99\.1/);
  assert.match((await proofgate.run(["doctor"])).stdout, /go\s.*1\.99\.1/);
});

test("over HTTP, a Go module needs contract 1.1", async (context) => {
  const service = await Service.during(context, proofgate);
  const asked = { repositoryUrl: proofgate.publish("module", goProject()), ref: mainBranch };
  assert.equal((await service.post("/api/inspect", asked)).body.reason, "NO_SUPPORTED_SKILL");
  const { inspection } = (await service.post("/api/inspect", { ...asked, contractVersion: "1.1" })).body;
  const skill = { name: "go", version: "1", hash: inspection.selectedSkillHash };
  const request = { contractVersion: "1.1", repositoryUrl: asked.repositoryUrl, resolvedCommitSha: inspection.resolvedCommitSha, resolvedRef: mainBranch, skill };
  assert.equal((await service.ended(await service.start(request))).verdict, "PASS");
});

test("a proof has go test run only the new tests on the base", async () => {
  const { "wrap_test.go": added, ...before } = goProject({ passes: false });
  const source = repository(before);
  const change = commit(source, { "wrap.go": goProject()["wrap.go"], "wrap_test.go": added });
  await assertSelects(proofgate, source, `${change}~`, change, ["TestWrap"]);
});
