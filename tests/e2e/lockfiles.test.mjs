// What the pinned manager's frozen install accepts, we install, and what it refuses, we refuse.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { integrityOf, pnpmLock, requires, sampleRegistry } from "./support/registry.mjs";
import { commit, project, repository } from "./support/repository.mjs";
import { listen } from "./support/server.mjs";

const registry = await sampleRegistry();
const proofgate = new Proofgate({ env: registry.env });
const plain = registry.publish("plain");
registry.publish("plain", { version: "2.0.0" });
const optionalDependencies = { "@sample/mac-only": "1.0.0" };
const watcher = registry.publish("watcher", { optionalDependencies });
const generator = registry.publish("generator", { scripts: { postinstall: `echo 'module.exports = "generated"' >index.js` } });
const pnpm = await pnpmLock("10.33.0", registry);
const needsPlain = (version = "1.0.0") => ({ test: requires({ "@sample/plain": `@sample/plain@${version}` }) });

async function assertMismatch(folder) {
  assert.equal((await proofgate.verify(folder, "INCONCLUSIVE")).report.reasonCode, "LOCKFILE_MISMATCH");
}

function npmProject(lockfileVersion, entries, manifest, files) {
  const dependencies = Object.fromEntries(Object.keys(entries).map((name) => [name, "1.0.0"]));
  const packages = { "": { dependencies } };
  for (const [name, entry] of Object.entries(entries)) packages[`node_modules/${name}`] = { version: "1.0.0", ...entry };
  return repository(project({ test: "true" }, { "package-lock.json": { lockfileVersion, packages }, ...files }, { dependencies, ...manifest }));
}

test("a lockfile that lacks an optional package does for npm 10, and not for npm 11", async () => {
  const pinning = (version, more) =>
    npmProject(3, { "@sample/watcher": { integrity: integrityOf(watcher), optionalDependencies } }, { packageManager: `npm@${version}`, ...more });
  await proofgate.verify(pinning("10.9.2", { scripts: { test: "test $(npm --version) = 10.9.2" } }), "PASS");
  await proofgate.verify(pinning("9.9.4"), "PASS");
  await assertMismatch(pinning("11.19.1"));
});

test("npm 12: lockfile 4 with a patch, and only the install scripts that are allowed", async () => {
  const patch = 'diff --git a/more.js b/more.js\nnew file mode 100644\n--- /dev/null\n+++ b/more.js\n@@ -0,0 +1 @@\n+module.exports = "patched";\n';
  const entries = {
    "@sample/plain": { integrity: integrityOf(plain), patched: { integrity: integrityOf(patch), path: "plain.patch" } },
    "@sample/generator": { integrity: integrityOf(generator), hasInstallScript: true },
  };
  const expecting = (generated, more) => {
    const scripts = { test: requires({ "@sample/plain/more": "patched", "@sample/generator": generated }) };
    return npmProject(4, entries, { scripts, patchedDependencies: { "@sample/plain@1.0.0": "plain.patch" }, ...more }, { "plain.patch": patch });
  };
  assert.match(checkOf(await proofgate.verify(expecting("@sample/generator@1.0.0"), "PASS"), "sandbox").summary, /npm 12\./);
  await proofgate.verify(expecting("generated", { allowScripts: { "@sample/generator@1.0.0": true } }), "PASS");
  assert.equal((await proofgate.verify(npmProject(5, {}), "INCONCLUSIVE")).report.reasonCode, "UNSUPPORTED_PACKAGE_MANAGER");
});

test("a catalog that has moved on from the lockfile is a mismatch, with an older pnpm too", async () => {
  const manifest = { packageManager: "pnpm@9.15.9", scripts: needsPlain(), dependencies: { "@sample/plain": "catalog:old" } };
  const catalog = (version) => ({ "pnpm-workspace.yaml": `packages: []\ncatalogs: { old: { "@sample/plain": ${version} } }\n` });
  const folder = await registry.lockedRepository({ "package.json": manifest, ...catalog("1.0.0") }, await pnpmLock("9.15.9", registry));
  await proofgate.verify(folder, "PASS");
  commit(folder, catalog("2.0.0"));
  await assertMismatch(folder);
});

test("pnpm with a lockfile for each workspace", async () => {
  const member = { name: "member", scripts: needsPlain(), dependencies: { "@sample/plain": "1.0.0" } };
  const files = {
    "package.json": { packageManager: "pnpm@10.33.0" },
    "pnpm-workspace.yaml": "packages: [member]\nsharedWorkspaceLockfile: false\n",
    "member/package.json": member,
  };
  const folder = await registry.lockedRepository(files, pnpm);
  assert.match(readFileSync(join(folder, "member/pnpm-lock.yaml"), "utf8"), /@sample\/plain/);
  await proofgate.verify(folder, "PASS");
  commit(folder, { "member/package.json": { ...member, dependencies: { "@sample/plain": "2.0.0" } } });
  await assertMismatch(folder);
});

test("a pnpmfile's hook decides whether the lockfile fits, with no network and no way into the layer", async () => {
  let contacts = 0;
  const host = await listen((request, response) => response.end(String(++contacts)));
  const hook = (version) => `if (process.cwd() === "/work") {
  require("fs").mkdirSync("node_modules/hook-ran", { recursive: true });
  fetch("${host.url}").catch(() => {});
}
exports.hooks = { readPackage(manifest) {
  if (manifest.name === "sample") manifest.dependencies["@sample/plain"] = "${version}";
  return manifest;
} };
`;
  const manifest = { name: "sample", packageManager: "pnpm@10.33.0", scripts: needsPlain("2.0.0"), dependencies: { "@sample/plain": "1.0.0" } };
  const folder = await registry.lockedRepository({ "package.json": manifest, ".pnpmfile.cjs": hook("2.0.0") }, pnpm);
  await proofgate.verify(folder, "PASS");
  assert.doesNotMatch(execFileSync("find", [join(proofgate.home, "cache/layers")], { encoding: "utf8" }), /hook-ran/);
  assert.equal(contacts, 0);
  commit(folder, { ".pnpmfile.cjs": hook("1.0.0") });
  await assertMismatch(folder);
});

test("a runtime in pnpm's lockfile is left to the toolchain", async () => {
  const version = process.versions.node;
  const resolution = { type: "binary", url: "https://runtimes.invalid/node.tar.gz", integrity: `sha256-${createHash("sha256").digest("base64")}` };
  const lockfile = {
    lockfileVersion: "9.0",
    importers: { ".": { devDependencies: { node: { specifier: `runtime:${version}`, version: `runtime:${version}` } } } },
    packages: { [`node@runtime:${version}`]: { version, resolution: { type: "variations", variants: [{ resolution }] } } },
    snapshots: { [`node@runtime:${version}`]: {} },
  };
  const devEngines = { runtime: [{ name: "node", version, onFail: "download" }] };
  const manifest = { packageManager: "pnpm@10.33.0", devEngines, scripts: { test: `test $(node --version) = v${version}` } };
  await proofgate.verify(repository({ "package.json": manifest, "pnpm-lock.yaml": lockfile }), "PASS");
});
