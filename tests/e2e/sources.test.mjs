import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Proofgate } from "./support/proofgate.mjs";
import { commit, git, project, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";

const mirror = scratchFolder("mirror");
const files = project({ build: "true", test: "test ! -e broken" }, { "tsconfig.json": {} }, { engines: { node: ">=18" } });
const folder = repository(files, join(mirror, "owner/name"));
const first = git(folder, "rev-parse", "HEAD");
git(folder, "tag", "--annotate", "--message", "Release", "v1");
git(folder, "branch", "feature/one");
const second = commit(folder, { broken: "" });
// As GitHub keeps a fork's commit: it is served by its id, and no branch or tag contains it.
const ofFork = git(folder, "commit-tree", `${first}^{tree}`, "-p", first, "-m", "From a fork");
git(folder, "update-ref", "refs/pull/1/head", ofFork);
git(folder, "config", "uploadpack.allowAnySHA1InWant", "true");
git(folder, "config", "uploadpack.allowFilter", "true");

for (const [kind, address] of Object.entries({ folder: mirror, URL: `file://${mirror}` })) {
  const proofgate = new Proofgate({ env: { PROOFGATE_GIT_MIRROR: address } });
  const inspect = async (...args) => (await proofgate.json(["inspect", ...args])).json;

  test(`through a mirror ${kind}: branches, annotated tags and commits resolve`, async () => {
    const expected = [
      [[], "branch", "main", second],
      [["--ref", "feature/one"], "branch", "feature/one", first],
      [["--ref", "v1"], "tag", "v1", first],
      [["--ref", first], "commit", first, first],
      [["--ref", first.slice(0, 10).toUpperCase()], "commit", first, first],
    ];
    for (const [args, type, value, sha] of expected) {
      const { inspection } = await inspect("https://github.com/owner/name", ...args);
      assert.deepEqual([inspection.requestedRef, inspection.resolvedCommitSha], [{ type, value }, sha]);
    }
  });

  test(`through a mirror ${kind}: the ref decides what is verified`, async () => {
    const run = await proofgate.verify("owner/name", "PASS", ["--ref", "v1"]);
    assert.deepEqual([run.report.repositoryUrl, run.report.resolvedCommitSha], ["https://github.com/owner/name", first]);
    await proofgate.verify("owner/name", "FAIL");
  });

  test(`through a mirror ${kind}: what is missing, or only a fork's, is REF_NOT_FOUND`, async () => {
    for (const args of [["owner/absent"], ["owner/name", "--ref", "absent"], ["owner/name", "--ref", ofFork]]) {
      assert.equal((await inspect(...args)).reason, "REF_NOT_FOUND");
      const run = await proofgate.verify(args[0], "INCONCLUSIVE", args.slice(1));
      assert.equal(run.report?.reasonCode ?? run.systemError.code, "REF_NOT_FOUND");
    }
  });
}

const proofgate = new Proofgate({ env: { PROOFGATE_GIT_MIRROR: mirror } });

test("inspect has the contract's members, for every spelling that people paste", async () => {
  const spellings = [
    ["owner/name", "--ref", "v1"],
    ["https://github.com/owner/name.git", "--ref", "v1"],
    ["git@github.com:owner/name.git", "--ref", "v1"],
    ["github.com/owner/name/tree/v1/"],
  ];
  for (const args of spellings) {
    const { code, json } = await proofgate.json(["inspect", ...args]);
    assert.equal(code, 0);
    assert.deepEqual(json.inspection, {
      repositoryUrl: "https://github.com/owner/name",
      requestedRef: { type: "tag", value: "v1" },
      resolvedCommitSha: first,
      packageManager: "npm",
      lockfile: "package-lock.json",
      nodeVersion: ">=18",
      hasTypeScript: true,
      scripts: files["package.json"].scripts,
      selectedSkill: "node-typescript@1",
      selectedSkillHash: json.inspection.selectedSkillHash,
    });
  }
});

test("a private repository never asks for a password", async () => {
  const host = await listen((request, response) => response.writeHead(401, { "www-authenticate": "Basic" }).end());
  const scratch = scratchFolder();
  writeFiles(scratch, { ask: `#!/bin/sh\ntouch ${scratch}/asked\n` });
  const env = { PROOFGATE_GIT_MIRROR: host.url, GIT_ASKPASS: `${scratch}/ask`, SSH_ASKPASS: `${scratch}/ask` };
  const { code, json } = await new Proofgate({ env }).json(["inspect", "owner/name"]);
  assert.deepEqual([code, json.reason, existsSync(`${scratch}/asked`)], [3, "REF_NOT_FOUND", false]);
});

test("only the commit counts, and a dirty tree is pointed out", async () => {
  const local = repository(files);
  assert.doesNotMatch((await proofgate.run(["inspect", local])).stderr, /dirty/);
  writeFiles(local, { broken: "" });
  const { code, stderr } = await proofgate.run(["verify", "."], { cwd: local });
  assert.equal(code, 0);
  assert.match(stderr, /dirty/);
});

test("no program that a local repository's configuration names is run", async () => {
  const local = repository({ ...files, ".gitattributes": "* filter=spy\n" });
  const spy = `touch ${local}/.git/ran; cat #`;
  for (const setting of ["filter.spy.clean", "filter.spy.smudge", "core.fsmonitor"]) git(local, "config", setting, spy);
  writeFiles(local, { "tsconfig.json": "[]" });
  await proofgate.verify(local, "PASS");
  assert.ok(!existsSync(`${local}/.git/ran`));
  git(local, "status");
  assert.ok(existsSync(`${local}/.git/ran`));
});

test("a replacement ref does not change what is verified", async () => {
  const local = repository(files);
  const good = git(local, "rev-parse", "HEAD");
  git(local, "replace", commit(local, { broken: "" }), good);
  await proofgate.verify(local, "FAIL");
});

test("what is no repository is wrong usage, with the next step", async () => {
  const local = repository(files);
  mkdirSync(join(local, "inner"));
  const mistakes = [
    [scratchFolder(), /git repository/],
    [join(local, "inner"), /no project in inner.*repository.s top/],
    ["https://example.invalid/owner/name", /neither a folder nor a GitHub repository/],
  ];
  for (const [source, message] of mistakes) {
    const { code, stderr } = await proofgate.run(["verify", source]);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});
