// The lockfiles are written here, in each manager's format: a real manager would ask GitHub.
import assert from "node:assert/strict";
import test from "node:test";
import { publishTwice, signedCommits } from "./support/git-dependency.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { requires } from "./support/registry.mjs";
import { repository } from "./support/repository.mjs";

const proofgate = new Proofgate();
const library = (version, more = {}) => ({
  "package.json": { name: "alpha", version, main: "index.js", scripts: { prepare: "exit 1" }, ...more },
  "index.js": `module.exports = "${version}";\n`,
});
const { url, first, second } = publishTwice(proofgate, "alpha", library);
const spec = "github:acme/alpha#main";
const tarball = `https://codeload.github.com/acme/alpha/tar.gz/${first}`;
const app = (version, files = {}, wanted = spec) =>
  repository({ "package.json": { name: "app", scripts: { test: requires({ alpha: version }) }, dependencies: { alpha: wanted } }, ...files });
const npmLock = (resolved) => ({
  "package-lock.json": { lockfileVersion: 3, packages: { "": { name: "app", dependencies: { alpha: spec } }, "node_modules/alpha": { version: "1.0.0", resolved } } },
});

const lockfiles = {
  npm: npmLock(`git+ssh://git@github.com/acme/alpha.git#${first}`),
  pnpm: {
    "pnpm-lock.yaml": `lockfileVersion: '9.0'
importers:
  .:
    dependencies:
      alpha:
        specifier: ${spec}
        version: ${tarball}
packages:
  alpha@${tarball}:
    resolution: {tarball: ${tarball}}
    version: 1.0.0
snapshots:
  alpha@${tarball}: {}
`,
  },
  Yarn: { "yarn.lock": `# yarn lockfile v1\n\n\n"alpha@${spec}":\n  version "1.0.0"\n  resolved "${tarball}"\n` },
  Bun: {
    "bun.lock": `{
  "lockfileVersion": 1,
  "workspaces": {
    "": {
      "name": "app",
      "dependencies": {
        "alpha": "${spec}",
      },
    },
  },
  "packages": {
    "alpha": ["alpha@github:acme/alpha#${first.slice(0, 7)}", {}, "acme-alpha-${first.slice(0, 7)}"],
  }
}
`,
  },
};

for (const [manager, files] of Object.entries(lockfiles)) {
  test(`${manager}'s lockfile holds a branch at its commit`, async () => {
    const run = await proofgate.verify(app("1.0.0", files), "PASS");
    assert.deepEqual([run.findings, await signedCommits(proofgate, run)], [["NO_TESTS_RAN"], [`${url}#${first}`]]);
  });
}

test("with no lockfile the branch is signed as unpinned", async () => {
  const run = await proofgate.verify(app("2.0.0", {}, "acme/alpha"), "PASS");
  assert.deepEqual([run.findings, await signedCommits(proofgate, run)], [["DEPENDENCIES_UNPINNED", "NO_TESTS_RAN"], [`${url}#${second}`]]);
});

test("another host, a stale lockfile and a package that must be built are refused", async () => {
  publishTwice(proofgate, "unbuilt", (version) => library(version, { main: "dist/index.js" }));
  const cases = [
    [app("", {}, "gitlab:acme/alpha"), /^NON_REGISTRY_DEPENDENCY .*gitlab\.com/s],
    [app("", lockfiles.npm, "github:acme/alpha#v1"), /^LOCKFILE_MISMATCH /],
    [app("", {}, "acme/unbuilt#v1"), /^NON_REGISTRY_DEPENDENCY .*without dist\/index\.js/s],
  ];
  for (const [folder, words] of cases) {
    const { report } = await proofgate.verify(folder, "INCONCLUSIVE");
    assert.match(`${report.reasonCode} ${report.checks.map(({ summary }) => summary).join()}`, words);
  }
});
