import assert from "node:assert/strict";
import test from "node:test";
import { publishTwice, signedCommits } from "./support/git-dependency.mjs";
import { below } from "./support/projects.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { packageIndex, selfBuilding, versionTest } from "./support/python-index.mjs";
import { repository } from "./support/repository.mjs";

const index = await packageIndex();
const proofgate = new Proofgate({ env: { UV_DEFAULT_INDEX: index.simple } });
index.addWheel("beta", "1.0");
// The index's own must not stand in for the commit.
index.addWheel("alpha", "1.0.0", { files: { "alpha.py": 'VERSION = "from the index"\n' } });
const { url, first, second } = publishTwice(proofgate, "alpha", (version) =>
  below("python", selfBuilding("alpha", version, { files: { "alpha.py": `VERSION = "${version}"\n` }, requires: ["beta"] })),
);
const expects = (version) => versionTest({ alpha: version, beta: "1.0" });
const requiring = (line, version) => repository({ "requirements.txt": `${line}\nbeta==1.0\n`, ...expects(version) });

test("a requirement at a commit is pinned, and one on a branch is signed as unpinned", async () => {
  const pinned = await proofgate.verify(requiring(`alpha @ git+${url}.git@${first}#subdirectory=python`, "1.0.0"), "PASS");
  assert.deepEqual([pinned.findings, await signedCommits(proofgate, pinned)], [[], [`${url}#${first}`]]);
  const moving = await proofgate.verify(requiring("-e git+ssh://git@github.com/acme/alpha@main#egg=alpha&subdirectory=python", "2.0.0"), "PASS");
  assert.deepEqual([moving.findings, await signedCommits(proofgate, moving)], [["DEPENDENCIES_UNPINNED"], [`${url}#${second}`]]);
});

test("uv's and Poetry's lockfiles hold a branch at their commit", async () => {
  const locked = (name, version, more) => `[[package]]\nname = "${name}"\nversion = "${version}"\n${more}\n`;
  const source = `alpha = { git = "${url}", branch = "main", subdirectory = "python" }\n`;
  const query = `${url}?subdirectory=python&branch=main`;
  const projects = [
    {
      "pyproject.toml": `[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = "^3.9"\n${source}`,
      "poetry.lock":
        locked("alpha", "1.0.0", `[package.source]\ntype = "git"\nurl = "${url}"\nreference = "main"\nresolved_reference = "${first}"\nsubdirectory = "python"`) +
        locked("beta", "1.0", ""),
    },
    {
      "pyproject.toml": `[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.9"\ndependencies = ["alpha"]\n[tool.uv.sources]\n${source}`,
      "uv.lock":
        'version = 1\nrequires-python = ">=3.9"\n' +
        locked("alpha", "1.0.0", `source = { git = "${query}#${first}" }\ndependencies = [{ name = "beta" }]`) +
        locked("app", "1", `source = { virtual = "." }\ndependencies = [{ name = "alpha" }]\n[package.metadata]\nrequires-dist = [{ name = "alpha", git = "${query}" }]`) +
        locked("beta", "1.0", `source = { registry = "${index.simple}" }\nwheels = [{ url = "${index.url}/files/beta-1.0-py3-none-any.whl" }]`),
    },
  ];
  for (const files of projects) {
    const run = await proofgate.verify(repository({ ...files, ...expects("1.0.0") }), "PASS");
    assert.deepEqual([run.findings, await signedCommits(proofgate, run)], [[], [`${url}#${first}`]]);
  }
});

test("another host is not contacted, and a missing commit is named", async () => {
  for (const [address, words] of [[`${index.url}/acme/alpha@${first}`, /comes from http:\/\/127/], [`${url}@${"1".repeat(40)}`, /has no commit/]]) {
    const { report } = await proofgate.verify(requiring(`alpha @ git+${address}`, ""), "INCONCLUSIVE");
    assert.equal(report.reasonCode, "NON_REGISTRY_DEPENDENCY");
    assert.match(report.checks.map(({ summary }) => summary).join(), words);
  }
  assert.deepEqual(index.asked.filter((path) => path.startsWith("/acme")), []);
});
