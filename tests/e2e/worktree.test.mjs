import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { commit, git, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";

const proofgate = new Proofgate();
const recipe = { ".proofgate.toml": `[[projects]]\npath = "."\ntest = "git ls-files --stage | cut -c1-7,51-; cat *.txt"\n` };
const listingOf = (run) => checkOf(run, "test").summary.split("\n").slice(1);
const stampsIn = (folder) => execFileSync("find", [folder, "-printf", "%p %s %T@ %C@\n"], { encoding: "utf8" });

test("a snapshot has the files as they are, and leaves the repository as it was", async () => {
  const files = { "edited.txt": "old\n", "hidden.txt": "old\n", gone: "", "was-folder/a": "", "was-file": "", secret: "", run: "", back: "same" };
  const folder = repository({ ...recipe, ...files, ".gitignore": "secret\n*.log\n", ".gitattributes": "*.txt filter=spy\n" });
  const head = git(folder, "rev-parse", "HEAD");
  git(folder, "rm", "--quiet", "--cached", "secret");
  git(folder, "update-index", "--assume-unchanged", "hidden.txt");
  for (const path of ["gone", "was-folder", "was-file"]) rmSync(join(folder, path), { recursive: true });
  symlinkSync("run", join(folder, "was-folder"));
  chmodSync(join(folder, "run"), 0o755);
  writeFiles(folder, { "edited.txt": "edited\n", "hidden.txt": "seen\n", "new dir/copy": "same", "was-file/b": "", "noise.log": "" });
  const alarm = join(scratchFolder(), "ran");
  writeFiles(folder, { ".git/hooks/post-index-change": `#!/bin/sh\ntouch ${alarm}\n` });
  chmodSync(join(folder, ".git/hooks/post-index-change"), 0o755);
  for (const key of ["filter.spy.clean", "core.fsmonitor"]) git(folder, "config", key, `touch ${alarm}`);
  for (const key of ["filter.spy.required", "core.splitIndex"]) git(folder, "config", key, "true");

  const before = stampsIn(folder);
  const run = await proofgate.verify(folder, "PASS", ["--worktree"]);
  assert.equal(stampsIn(folder), before);
  assert.ok(!existsSync(alarm));
  const plain = (...paths) => paths.map((path) => `100644 ${path}`);
  assert.deepEqual(listingOf(run), [
    ...plain(".gitattributes", ".gitignore", ".proofgate.toml", "back", "edited.txt", "hidden.txt", "new dir/copy"),
    ...["100755 run", ...plain("was-file/b"), "120000 was-folder", "edited", "seen"],
  ]);
  assert.deepEqual(run.report.resolvedRef, { type: "branch", value: "working tree" });
  assert.notEqual(run.report.resolvedCommitSha, head);

  assert.equal((await proofgate.verify(folder, "PASS", ["--worktree"])).report.resolvedCommitSha, run.report.resolvedCommitSha);
  writeFiles(folder, { "edited.txt": "EDITED\n" });
  assert.ok(listingOf(await proofgate.verify(folder, "PASS", ["--worktree"])).includes("EDITED"));
});

test("the receipt of a clean working tree is not HEAD's either", async () => {
  const folder = repository(recipe);
  const head = commit(folder, { "a.txt": "" });
  const { id } = await proofgate.verify(folder, "PASS", ["--worktree"]);
  const { code, json } = await proofgate.json(["check", "-", "--commit", head], { input: (await proofgate.run(["export", id])).stdout });
  assert.deepEqual([code, json.reason], [4, "COMMIT_MISMATCH"]);
  assert.match((await proofgate.run(["show", id])).stdout, /PASS {2}local:\S+, the working tree as/);
});

test("a repository with no commit has a working tree, and a GitHub address has none", async () => {
  const folder = join(scratchFolder(), "a:b");
  mkdirSync(folder);
  git(folder, "init", "--quiet");
  writeFiles(folder, { ...recipe, "a.txt": "" });
  await proofgate.verify(folder, "PASS", ["--worktree"]);
  for (const [args, message] of [[["acme/calc"], /has no working tree here/], [[folder, "--ref", "main"], /not both/]]) {
    const { code, stderr } = await proofgate.run(["verify", ...args, "--worktree"]);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});

test("a submodule's uncommitted change is refused, and not passed over", async () => {
  const folder = repository({ ".proofgate.toml": '[[projects]]\npath = "."\ntest = "grep -x good lib/value"\n' });
  git(folder, "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", repository({ value: "good\n" }), "lib");
  commit(folder);
  await proofgate.verify(folder, "PASS", ["--worktree"]);
  writeFiles(folder, { "lib/value": "bad\n" });
  const { code, stdout, stderr } = await proofgate.run(["verify", folder, "--worktree"]);
  assert.equal(code, 3);
  assert.match(stdout + stderr, /submodule lib has uncommitted changes/);
  commit(join(folder, "lib"));
  await proofgate.verify(folder, "FAIL", ["--worktree"]);
});
