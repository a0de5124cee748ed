import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { integrityOf, pack, pnpmLock, requires, sampleRegistry } from "./support/registry.mjs";
import { commit, project, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";

const registry = await sampleRegistry();
const proofgate = new Proofgate({ env: registry.env });

const plain = registry.publish("plain");
const other = registry.publish("other");
registry.publish("plain", { version: "2.0.0" });
registry.publish("tool", { bin: { "sample-tool": "tool.js" } }, { "tool.js": "#!/usr/bin/env node\n" });
registry.publish("mac-only", { os: ["darwin"], scripts: { install: "exit 1" } });
registry.publish("inner");
registry.publish(
  "bundler",
  { dependencies: { "@sample/inner": "1.0.0" }, bundleDependencies: ["@sample/inner"] },
  {
    "index.js": 'module.exports = require("@sample/inner");',
    "node_modules/@sample/inner/package.json": { name: "@sample/inner", version: "1.0.0" },
    "node_modules/@sample/inner/index.js": 'module.exports = "bundled";',
  },
);
registry.publish("generator", { scripts: { postinstall: `echo 'module.exports = "generated"' >index.js` } });
registry.publish("broken", { scripts: { install: "exit 3" } });

/** One dependency of every kind. */
const everyKind = (manifest = {}) => ({
  "package.json": {
    name: "sample",
    scripts: {
      test: `sample-tool && ! test -e node_modules/@sample/mac-only && ${requires({
        "@sample/plain": "@sample/plain@1.0.0",
        renamed: "@sample/plain@2.0.0",
        "@sample/bundler": "bundled",
        "@sample/generator": "generated",
        folder: "from a folder",
        archive: "archive@1.0.0",
      })}`,
    },
    dependencies: {
      "@sample/plain": "1.0.0",
      renamed: "npm:@sample/plain@2.0.0",
      "@sample/tool": "1.0.0",
      "@sample/bundler": "1.0.0",
      "@sample/generator": "1.0.0",
      folder: "file:vendor/folder",
      archive: "file:vendor/archive.tgz",
    },
    optionalDependencies: { "@sample/mac-only": "1.0.0" },
    ...manifest,
  },
  "vendor/folder/package.json": { name: "folder", version: "1.0.0" },
  "vendor/folder/index.js": 'module.exports = "from a folder";',
  "vendor/archive.tgz": pack({ name: "archive", version: "1.0.0" }),
});

/** A project that depends on @sample/plain, with this entry for it in the lockfile. */
function withEntry(entry, script = requires({ "@sample/plain": "@sample/plain@1.0.0" }), name = "@sample/plain") {
  const dependencies = { [name]: "1.0.0" };
  const packages = { "": { dependencies }, [`node_modules/${name}`]: { version: "1.0.0", ...entry } };
  return repository(project({ test: script }, { "package-lock.json": { lockfileVersion: 3, packages } }, { dependencies }));
}

for (const format of [1, 2, 3]) {
  test(`npm lockfile ${format}: aliases, programs, bundled, optional and file: dependencies`, async () => {
    const lock = ["npm", "install", "--package-lock-only", "--no-audit", `--lockfile-version=${format}`];
    const run = await proofgate.verify(await registry.lockedRepository(everyKind(), lock), "PASS");
    assert.deepEqual(run.findings, ["NO_TESTS_RAN"]);
  });
}

const patch = `diff --git a/index.js b/index.js
--- a/index.js
+++ b/index.js
@@ -1 +1 @@
-module.exports = "@sample/other@1.0.0";
+module.exports = "patched";
`;

test("pnpm 8 and lockfile 6, with no pin", async () => {
  const folder = await registry.lockedRepository(everyKind(), await pnpmLock("8.15.9", registry));
  assert.match(checkOf(await proofgate.verify(folder, "PASS"), "sandbox").summary, /pnpm 8\.15\.9/);
});

for (const version of ["10.33.0", "12.30.1"]) {
  test(`pnpm ${version}: the pin decides between two lockfiles; patches, catalogs and workspaces`, async () => {
    const files = {
      ...everyKind({ packageManager: `pnpm@${version}` }),
      "pnpm-workspace.yaml": `packages: [member]
catalog: { "@sample/other": 1.0.0 }
patchedDependencies: { "@sample/other@1.0.0": other.patch }
allowBuilds: { "@sample/generator": true }
`,
      "other.patch": patch,
      "member/package.json": {
        name: "member",
        scripts: { check: requires({ "@sample/other": "patched" }) },
        dependencies: { "@sample/other": "catalog:", "@sample/broken": "1.0.0" },
      },
    };
    files["package.json"].scripts.build = `pnpm --filter member run check && test $(pnpm --version) = ${version}`;
    const folder = await registry.lockedRepository(files, await pnpmLock(version, registry));
    commit(folder, { "package-lock.json": "stale" });
    assert.deepEqual((await proofgate.verify(folder, "PASS")).findings, ["NO_TESTS_RAN"]);

    files["member/package.json"].dependencies["@sample/plain"] = "1.0.0";
    commit(folder, files);
    assert.equal((await proofgate.verify(folder, "INCONCLUSIVE")).report.reasonCode, "LOCKFILE_MISMATCH");
  });
}

test("a pinned pnpm must have the pinned hash", async () => {
  const manifest = { scripts: { test: "true" }, packageManager: `pnpm@10.33.0+sha512.${"0".repeat(128)}` };
  const folder = repository({ "package.json": manifest, "pnpm-lock.yaml": "lockfileVersion: '9.0'\n" });
  assert.match(checkOf(await proofgate.verify(folder, "INCONCLUSIVE"), "sandbox").summary, /integrity/);
});

test("with no root scripts, workspaces are built in dependency order and all are tested", async () => {
  const count = (number) => `echo '# pass ${number}'`;
  const folder = await registry.lockedRepository({
    "package.json": { name: "sample", workspaces: ["packages/*"] },
    "packages/app/package.json": {
      name: "app",
      dependencies: { library: "*" },
      scripts: { build: "library-tool", test: count(2) },
    },
    "packages/library/package.json": {
      name: "library",
      version: "1.0.0",
      bin: { "library-tool": "tool.js" },
      scripts: { prepare: "echo '#!/usr/bin/env node' >tool.js", build: "true", test: count(3) },
    },
  });
  assert.equal((await proofgate.verify(folder, "PASS")).tests.passed, 5);

  const app = JSON.parse(readFileSync(join(folder, "packages/app/package.json")));
  commit(folder, { "packages/app/package.json": { ...app, scripts: { test: "exit 1" } } });
  await proofgate.verify(folder, "FAIL");
});

test("an entry with no address, no integrity or only SHA-1 installs", async () => {
  for (const entry of [{ integrity: integrityOf(plain) }, {}, { integrity: integrityOf(plain, "sha1") }]) {
    await proofgate.verify(withEntry(entry), "PASS");
  }
});

test("one package cannot pass for another, even when both are in the store", async () => {
  await proofgate.verify(withEntry({ integrity: integrityOf(other) }, "true", "@sample/other"), "PASS");
  const run = await proofgate.verify(withEntry({ integrity: integrityOf(other) }, "true"), "INCONCLUSIVE");
  assert.equal(run.report.reasonCode, "DAMAGED_LOCKFILE");
});

test("a host that the repository names is never contacted", async () => {
  let contacts = 0;
  const named = await listen((request, response) => response.end(String(++contacts)));
  const folder = withEntry({ resolved: `${named.url}/@sample/plain/-/plain-1.0.0.tgz`, integrity: integrityOf(plain) });
  commit(folder, { ".npmrc": `registry=${named.url}\n@sample:registry=${named.url}\n` });
  await new Proofgate({ env: registry.env }).verify(folder, "PASS", [], { cwd: folder });
  assert.equal(await (await fetch(named.url)).text(), "1");
});

test("a registry that fails is tried again, and one that refuses is INCONCLUSIVE", async (t) => {
  t.after(() => delete registry.intercept);
  const folder = withEntry({ integrity: integrityOf(plain) });
  const fresh = new Proofgate({ env: registry.env });
  registry.intercept = (request, response) => response.writeHead(404).end();
  const run = await fresh.verify(folder, "INCONCLUSIVE");
  assert.equal(run.report.reasonCode, "REGISTRY_FAILURE");
  assert.match(checkOf(run, "install").summary, /@sample\/plain@1\.0\.0 \(HTTP 404\)/);

  let failures = 1;
  registry.intercept = (request, response) => failures-- > 0 && response.writeHead(503).end();
  await fresh.verify(folder, "PASS");
});

test("the operator's token reaches the registry and not the sandbox", async (t) => {
  t.after(() => delete registry.intercept);
  registry.intercept = (request, response) =>
    request.headers.authorization !== "Bearer sesame" && response.writeHead(401).end();
  const home = writeFiles(scratchFolder(), { npmrc: `${registry.url.slice(5)}/:_authToken=\${SAMPLE_TOKEN}\r\n` });
  const env = { ...registry.env, npm_config_userconfig: join(home, "npmrc"), SAMPLE_TOKEN: "sesame" };
  await new Proofgate({ env }).verify(withEntry({}, "! env | grep sesam[e]"), "PASS");
});

test("a dependency's failing install script is a finding, and the run goes on", async () => {
  const run = await proofgate.verify(withEntry({}, "echo '# pass 1'", "@sample/broken"), "PASS");
  assert.deepEqual(run.findings, ["DEPENDENCY_SCRIPT_FAILED"]);
});

test("a new commit reuses the layer, which the run before it could not change", async () => {
  const folder = withEntry({ license: "ISC" }, "echo 'throw 1' >node_modules/@sample/plain/index.js");
  assert.doesNotMatch(checkOf(await proofgate.verify(folder, "PASS"), "install").summary, /cached/);
  const manifest = JSON.parse(readFileSync(join(folder, "package.json")));
  commit(folder, { "package.json": { ...manifest, scripts: { test: requires({ "@sample/plain": "@sample/plain@1.0.0" }) } } });
  registry.requests.length = 0;
  assert.match(checkOf(await proofgate.verify(folder, "PASS"), "install").summary, /cached/);
  assert.deepEqual(registry.requests, []);
});

test("a stored package that was damaged is downloaded again", async () => {
  const store = join(proofgate.home, "cache/packages");
  for (const file of readdirSync(store)) writeFileSync(join(store, file), "damaged");
  await proofgate.verify(withEntry({ license: "MIT" }), "PASS");
});
