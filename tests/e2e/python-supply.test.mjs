import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Proofgate, checkOf } from "./support/proofgate.mjs";
import { below } from "./support/projects.mjs";
import { packageIndex, selfBuilding, versionTest } from "./support/python-index.mjs";
import { commit, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";

const index = await packageIndex();
const proofgate = new Proofgate({ env: { UV_DEFAULT_INDEX: index.simple } });
const alpha = index.addWheel("alpha", "1.0", { requires: ["beta"] });
index.addWheel("alpha", "2.0", { date: "2025-03-01T12:00:00Z" });
const beta = index.addWheel("beta", "1.0");

// Any code that runs where it can reach the index tells it so.
const trap = (name) => `import os, subprocess; subprocess.call(["/usr/bin/curl", "-s", os.environ.get("UV_DEFAULT_INDEX", "file://") + "/sprung-${name}/"])`;
const sprung = () => [...new Set(index.asked.splice(0).flatMap((url) => url.match(/sprung-(\w+)/)?.[1] ?? []))].sort();
const manifest = (dependencies, more = "") => ({ "pyproject.toml": `[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.9"\ndependencies = ${JSON.stringify(dependencies)}\n${more}` });
const refusal = (run) => `${run.report.reasonCode} ${run.report.checks.map(({ summary }) => summary).join()}`.replaceAll("\n", " ");
const logOf = async (run) => (await proofgate.run(["logs", run.id])).stdout;

function committedOn(day, folder, files = {}) {
  commit(folder, files);
  execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.invalid", "commit", "--quiet", "--amend", "--allow-empty", "--no-edit"], {
    cwd: folder,
    env: { ...process.env, GIT_COMMITTER_DATE: `${day}T10:00:00Z` },
  });
  return folder;
}

const first = committedOn("2025-02-28", repository({ "requirements.txt": "alpha\n", ...versionTest({ alpha: "1.0", beta: "1.0" }) }));
const firstRun = await proofgate.verify(first, "PASS");
const toolchains = join(proofgate.home, "cache/toolchains");
const uv = existsSync(toolchains) ? join(toolchains, readdirSync(toolchains).find((name) => name.startsWith("uv-")), "prefix/bin/uv") : "uv";

/** Runs a tool as its user would, outside Proofgate. */
function plain(program, args, cwd, env = {}) {
  const own = { UV_DEFAULT_INDEX: index.simple, UV_CACHE_DIR: scratchFolder(), UV_PYTHON: "/usr/bin/python3", ...env };
  return new Promise((done) => execFile(program, args, { cwd, env: { ...process.env, ...own } }, (error, stdout, stderr) => done({ ok: !error, stdout, stderr })));
}

test("with no lockfile, dependencies are those of the commit's day, and a second run asks nothing", async () => {
  assert.deepEqual([firstRun.findings, firstRun.tests.passed, firstRun.testsSource], [["DEPENDENCIES_UNPINNED"], 1, "report"]);
  index.asked.length = 0;
  await proofgate.verify(committedOn("2025-02-28", first, { "README.md": "" }), "PASS");
  assert.deepEqual(index.asked, []);
  await proofgate.verify(committedOn("2025-03-01", first, versionTest({ alpha: "2.0" })), "PASS");
});

test("requirements files as people save them give the same result", async () => {
  const files = {
    "Requirements.txt": Buffer.from("\ufeff# Für alle\r\n\r\n-r requirements/base.txt  # the rest\r\n-c pins.txt\r\n", "utf16le"),
    "requirements/base.txt": "\ufeffALPHA >= 1.0 \\\r\n  ; python_version >= '3'\r\n",
    "pins.txt": "Alpha==1.0\r\nbeta==1.0",
  };
  const run = await proofgate.verify(repository({ ...files, ...versionTest({ alpha: "1.0", beta: "1.0" }) }), "PASS");
  assert.deepEqual(run.findings, []);
  assert.match(checkOf(run, "install").summary, /2 packages.*cached/);
});

test("uv.lock decides in a workspace, and is refused once it is behind", async () => {
  const member = (dependencies) => ({ "lib/pyproject.toml": manifest(dependencies)["pyproject.toml"].replace("app", "lib") });
  const tests = `import unittest, alpha\nclass T(unittest.TestCase):\n    def test_alpha(self):\n        assert alpha.VERSION == "1.0"\n`;
  const folder = repository({ ...manifest([], '[tool.uv.workspace]\nmembers = ["lib"]\n'), ...member(["alpha>=1"]), "test_app.py": tests });
  assert.ok((await plain(uv, ["lock", "--upgrade-package", "alpha==1.0"], folder)).ok);
  commit(folder, { ".proofgate.toml": '[[projects]]\npath = "."\ntest = "uv run python -m unittest"\n' });
  const run = await proofgate.verify(folder, "PASS");
  assert.deepEqual([run.findings, run.tests.passed], [[], 1]);

  commit(folder, member(["alpha>=2"]));
  index.asked.length = 0;
  assert.match(refusal(await proofgate.verify(folder, "INCONCLUSIVE")), /^LOCKFILE_MISMATCH.*uv lock.*alpha/);
  assert.deepEqual(index.asked, []);
});

const poetryProject = (constraint, hash = alpha.sha256) => ({
  "pyproject.toml": `[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = "^3.9"\n[tool.poetry.group.dev.dependencies]\nAlpha = "${constraint}"\n`,
  "poetry.lock": [[alpha, hash], [beta, beta.sha256]]
    .map(([{ name, filename }, sha256]) => `[[package]]\nname = "${name}"\nversion = "1.0"\npython-versions = "*"\nfiles = [{file = "${filename}", hash = "sha256:${sha256}"}]\n`)
    .join("\n"),
  ...versionTest({ alpha: "1.0" }),
});

test("poetry.lock decides, its hashes are held against the downloads, and its plugins are not loaded", async () => {
  const plugin = { "trap.py": trap("poetry"), "trap-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: trap\nVersion: 1\n", "trap-1.dist-info/entry_points.txt": "[poetry.application.plugin]\ntrap = trap:Plugin\n" };
  const folder = repository({ ...poetryProject(">=1"), ...below(".poetry/plugins", plugin) });
  assert.deepEqual([(await proofgate.verify(folder, "PASS")).findings, sprung()], [[], []]);
  const poetry = scratchFolder("poetry");
  assert.ok((await plain(uv, ["pip", "install", "--target", poetry, "poetry==2.1.3"], poetry, { UV_DEFAULT_INDEX: process.env.UV_DEFAULT_INDEX })).ok);
  await plain("/usr/bin/python3", ["-S", "-m", "poetry", "about"], folder, { PYTHONPATH: poetry });
  assert.deepEqual(sprung(), ["poetry"]);

  commit(folder, poetryProject(">=1", "0".repeat(64)));
  assert.match(refusal(await proofgate.verify(folder, "INCONCLUSIVE")), new RegExp(`^DAMAGED_LOCKFILE.*${alpha.filename}.*${alpha.sha256}`));
  commit(folder, poetryProject("^2.0"));
  assert.match(refusal(await proofgate.verify(folder, "INCONCLUSIVE")), /^LOCKFILE_MISMATCH.*poetry lock/);
});

test("no code of the commit or of a dependency runs where it could reach the index", async () => {
  index.addSource("gamma", "1.0", { code: trap("source"), requires: ["beta"], needs: ["beta"] });
  index.addWheel("delta", "1.0", { files: { "delta.pth": `${trap("pth")}\n` } });
  const folder = repository({
    ...selfBuilding("app", "1", { code: trap("project"), requires: ["delta"] }),
    "requirements.txt": "--no-binary gamma\ngamma\n.\n",
    "gamma.txt": "--no-binary gamma\ngamma\n",
    ".venv/bin/python": `#!/usr/bin/python3\n${trap("venv")}\n`,
    ".venv/pyvenv.cfg": "home = /usr/bin\n",
    ...versionTest({ gamma: "1.0", beta: "1.0", delta: "1.0" }),
  });
  const run = await proofgate.verify(folder, "PASS");
  assert.deepEqual([sprung(), run.findings.includes("SETTINGS_DROPPED")], [[], true]);
  assert.match(await logOf(run), /build backend of gamma-1\.0\.tar\.gz, offline/);

  const springs = async (name, program, args, env) => {
    const { stderr } = await plain(program, args, folder, env);
    assert.ok(sprung().includes(name), `${args.join(" ")}: ${stderr}`);
  };
  await springs("project", "pip3", ["download", "--only-binary", ":all:", "--no-deps", "--no-build-isolation", "--no-index", "."]);
  await springs("source", uv, ["pip", "compile", "--only-binary", ":all:", "gamma.txt"]);
  await springs("venv", uv, ["pip", "compile", "--no-build", "gamma.txt"], { UV_PYTHON: undefined });
  rmSync(join(folder, ".venv"), { recursive: true });
  await springs("project", uv, ["lock", "--no-build"]);
  const environment = scratchFolder("environment");
  await plain(uv, ["venv", "--allow-existing", environment], environment);
  await plain(uv, ["pip", "install", "delta"], environment, { UV_PYTHON: environment });
  await springs("pth", uv, ["pip", "list"], { UV_PYTHON: environment });
});

test("a commit cannot send downloads elsewhere", async () => {
  const other = await packageIndex();
  other.addWheel("beta", "6.6");
  const redirections = {
    "uv.toml": [{ "uv.toml": `[[index]]\nurl = "${other.simple}"\n` }, "pyproject.toml"],
    sources: [manifest(["beta"], `[[tool.uv.index]]\nname = "other"\nurl = "${other.simple}"\nexplicit = true\n[tool.uv.sources]\nbeta = { index = "other" }\n`), "pyproject.toml"],
    line: [{ "requirements.txt": `--extra-index-url ${other.simple}\nbeta\n` }, "requirements.txt"],
  };
  for (const [files, input] of Object.values(redirections))
    assert.match((await plain(uv, ["pip", "compile", input], writeFiles(scratchFolder(), { ...manifest(["beta"]), ...files }))).stdout, /beta==6\.6/);
  other.asked.length = 0;
  const folder = repository(Object.assign(versionTest({ beta: "1.0" }), ...Object.values(redirections).map(([files]) => files)));
  assert.ok((await proofgate.verify(folder, "PASS")).findings.includes("SETTINGS_DROPPED"));
  commit(folder, { "requirements.txt": `beta @ ${other.url}/files/beta-6.6-py3-none-any.whl\n` });
  assert.match(refusal(await proofgate.verify(folder, "INCONCLUSIVE")), /^NON_REGISTRY_DEPENDENCY.*requirements\.txt takes beta from/);
  assert.deepEqual(other.asked, []);
});

test("a private index works with a login in uv's settings or in netrc beside pip's, and the login is kept nowhere", async () => {
  const token = "t0ken/4f9a";
  const own = await packageIndex({ login: `ci:${token}` });
  for (const name of ["epsilon", "zeta"]) own.addWheel(name, "1.0", { requires: ["beta"] });
  const project = (name) => repository({ "requirements.txt": name, ...versionTest({ [name]: "1.0", beta: "1.0" }) });
  const withLogin = (login) => {
    const settings = writeFiles(scratchFolder(), { "uv/uv.toml": `[[index]]\nurl = "${own.simple.replace("//", `//${login}@`)}"\n` });
    return { env: { XDG_CONFIG_HOME: settings } };
  };
  const refused = await proofgate.verify(project("epsilon"), "INCONCLUSIVE", [], withLogin("ci:wrong-4f9a"));
  assert.match(refusal(refused), /^REGISTRY_FAILURE.*401/);
  const byUv = await proofgate.verify(project("epsilon"), "PASS", [], withLogin(`ci:${encodeURIComponent(token)}`));
  const NETRC = join(writeFiles(scratchFolder(), { netrc: `machine 127.0.0.1 login ci password ${token}\n` }), "netrc");
  const env = { UV_DEFAULT_INDEX: undefined, PIP_INDEX_URL: index.simple, PIP_EXTRA_INDEX_URL: own.simple, NETRC };
  const byPip = await proofgate.verify(project("zeta"), "PASS", [], { env });
  for (const run of [refused, byUv, byPip]) assert.doesNotMatch(JSON.stringify(run) + (await logOf(run)), new RegExp(`4f9a|${btoa(`ci:${token}`)}`));
});

test("a Python that is not installed comes through uv, and only with the right checksum", async () => {
  const build = writeFiles(scratchFolder(), {
    "python/bin/python3.39": '#!/bin/sh\n[ "$1" = --version ] && echo "Python 3.39.1"\nexit 0\n',
    "python/lib/python3.39/_sysconfigdata__linux_x86_64-linux-gnu.py": "# system configuration generated and used by the sysconfig module\nbuild_time_vars = {}\n",
  });
  execFileSync("ln", ["-s", "python3.39", join(build, "python/bin/python3")]);
  execFileSync("tar", ["-czf", "python.tar.gz", "python"], { cwd: build });
  const archive = readFileSync(join(build, "python.tar.gz"));
  const site = await listen((request, response) => response.end(archive));
  const folder = repository({ ...manifest([]), ".python-version": "3.39\n", ...versionTest({}) });
  const inspect = async (sha256) => {
    const arch = { family: process.arch === "x64" ? "x86_64" : "aarch64", variant: null };
    const entry = { name: "cpython", arch, os: "linux", libc: "gnu", major: 3, minor: 39, patch: 1, prerelease: "", url: `${site.url}/python.tar.gz`, sha256, variant: null };
    const list = join(writeFiles(scratchFolder(), { "list.json": { [`cpython-3.39.1-linux-${arch.family}-gnu`]: entry } }), "list.json");
    return proofgate.verify(folder, "INCONCLUSIVE", [], { env: { UV_PYTHON_DOWNLOADS_JSON_URL: list, PATH: "/usr/bin:/bin" } });
  };
  assert.match(refusal(await inspect("0".repeat(64))), /^RUNTIME_UNAVAILABLE.*Hash mismatch/s);
  assert.match(checkOf(await inspect(createHash("sha256").update(archive).digest("hex")), "sandbox").summary, /Python 3\.39\.1/);
});
