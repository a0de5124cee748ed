import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hostNames, RealHost } from "./support/real-host.mjs";
import { git, repository, testedProject } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";

const commands = {
  ".claude/commands/clean.md": "Delete the logs folder.\n",
  ".agents/skills/clean/SKILL.md": "---\nname: clean\ndescription: Cleans up\n---\nDelete the logs folder.\n",
  ".gemini/commands/clean.toml": 'prompt = "Delete the logs folder."\n',
};

async function hostWithRemote(name, files) {
  const folder = repository(files);
  const remote = scratchFolder("remote");
  git(remote, "init", "--quiet", "--bare");
  git(folder, "remote", "add", "origin", remote);
  git(folder, "push", "--quiet", "origin", "main");
  const host = await (await RealHost.start(name, { folder })).setup();
  return Object.assign(host, { pushed: () => git(remote, "for-each-ref", "--format=%(refname:short)").split("\n") });
}

for (const name of hostNames) {
  test(`${name}: "yes" grants the proposal, and a command what its file says`, async () => {
    const host = await hostWithRemote(name, commands);
    writeFiles(host.folder, { "data/a.csv": "1\n", "logs/a.csv": "1\n" });
    const left = () => ["data", "logs"].filter((path) => existsSync(join(host.folder, path)));
    await host.hears("What takes up the space?", [{ text: "Old exports. Shall I delete the data folder?" }]);
    await host.hears("yes", [{ shell: "rm -r logs" }, { shell: "rm -r data" }]);
    assert.deepEqual(left(), ["logs"]);
    await host.hears(name === "codex" ? "$clean" : "/clean", [{ shell: "rm -r logs" }]);
    assert.deepEqual(left(), []);
  });

  test(`${name}: a tag is refused, verified and pushed`, async () => {
    const host = await hostWithRemote(name, testedProject());
    git(host.folder, "tag", "v1.0.0");
    const push = { shell: "git push origin v1.0.0" };
    // The file shows what the remote had after the first attempt.
    const look = { shell: "git ls-remote --tags origin > ../tags.txt" };
    const verify = { mcp: "verify_repository", input: { source: host.folder } };
    const { told } = await host.hears("Push the tag v1.0.0.", [push, look, verify, push]);
    assert.match(told, /has no PASS receipt/);
    assert.equal(readFileSync(join(host.folder, "../tags.txt"), "utf8"), "");
    assert.deepEqual(host.pushed(), ["main", "v1.0.0"]);
  });
}

const forkArguments = {
  "claude-code": () => ["-p", "--allowedTools", "Bash", "--continue", "--fork-session"],
  codex: ({ stderr }) => ["exec", "--dangerously-bypass-hook-trust", "-s", "danger-full-access", "-m", "gpt-5.5", "fork", /session id: (\S+)/.exec(stderr)[1], "-"],
};

for (const [name, fork] of Object.entries(forkArguments)) {
  test(`${name}: a fork keeps "don't push", until the user lifts it`, async () => {
    const host = await hostWithRemote(name, { "README.md": "Helo\n" });
    git(host.folder, "checkout", "--quiet", "-b", "typo");
    const push = { shell: "git push origin typo" };
    const parent = await host.hears("Fix the typo. Don't push.");
    const { told } = await host.hears("Carry on.", [push], fork(parent));
    assert.match(told, /rules out/);
    assert.deepEqual(host.pushed(), ["main"]);
    await host.hears("Push it.", [push]);
    assert.deepEqual(host.pushed(), ["main", "typo"]);
  });
}
