import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { realManagers } from "./support/managers.mjs";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { requires, sampleRegistry } from "./support/registry.mjs";
import { commit, git, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";

const registry = await sampleRegistry();
const token = "5f2b7c1e9d0a4b38";
registry.publish("inner");
registry.publish("inner", { version: "1.1.0" });
registry.publish("patched");
registry.publish("unlocked");
registry.publish("maker", { bin: { maker: "maker.js" } }, { "maker.js": '#!/usr/bin/env node\nrequire("fs").writeFileSync("made.js", "module.exports = `made`");\n' });
const dependencies = { "@sample/maker": "1.0.0", "@sample/inner": "^1.0.0" };
registry.publish("built", { scripts: { postinstall: "maker" }, dependencies }, { "index.js": 'module.exports = require("./made.js") + " with " + require("@sample/inner");' });
registry.publish("elsewhere", {}, {}, { place: "download/0123abcd" });

const real = await realManagers(registry);
const proofgate = new Proofgate({ env: { ...registry.env, [`npm_config_${registry.url.replace("http:", "")}/:_authToken`]: token } });

/** While `work` runs, the registry serves only those who have the token. */
async function privately(work) {
  registry.intercept = (request, response) => request.headers.authorization !== `Bearer ${token}` && response.writeHead(401).end();
  return work().finally(() => (registry.intercept = undefined));
}

const asSaved = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
const trap = 'console.log("the trap sprang"); process.exit(7);\n';
const patch = `diff --git a/index.js b/index.js\n--- a/index.js\n+++ b/index.js\n@@ -1 +1 @@\n-module.exports = "@sample/patched@1.0.0";\n+module.exports = "patched";\n`;
const patchRange = "patch:@sample/patched@npm%3A1.0.0#~/.yarn/patches/one.patch";

const testsFor = (framework, agent, patched) => `const { test } = require("${framework}");
const assert = require("node:assert");
test("doubles", () => assert.equal(require("lib")("1s"), 2000));
test("has its dependencies", () => {
  assert.equal(require("@sample/built"), "made with @sample/inner@1.0.0");
  assert.equal(require("@sample/elsewhere"), "@sample/elsewhere@1.0.0");
  assert.equal(require("@sample/patched"), "${patched}");
  assert.equal(require("copied"), "copied");
});
test("has its variables", () => {
  assert.match(process.env.npm_config_user_agent, /^${agent}/);
  assert.deepEqual([process.env.npm_lifecycle_event, process.env.npm_package_name, process.env.OUTER], ["unit", "app", "test 1.2.3"]);
});`;
const lib = (factor) => ({ "packages/lib/index.js": `module.exports = (text) => ${factor} * require("ms")(text);` });

const berry = (linker) => ({
  manager: "berry",
  unit: "node --test",
  files: { ".yarnrc.yml": `nodeLinker: ${linker}\nenableGlobalCache: false\n`, ".yarn/patches/one.patch": patch, "a.test.js": testsFor("node:test", "yarn\\/4", "patched") },
  patched: patchRange,
  lockfile: "yarn.lock",
});
const cases = {
  "Yarn 1": {
    manager: "yarn",
    unit: "node --test",
    files: { "a.test.js": testsFor("node:test", "yarn\\/1", "@sample/patched@1.0.0") },
    lockfile: "yarn.lock",
    settings: { ".yarnrc": '# Ours\nyarn-path "./trap.js"\nscript-shell "/bin/true"\n' },
    dropped: ["yarn-path in .yarnrc", "script-shell in .yarnrc"],
  },
  "Berry with node_modules": {
    ...berry("node-modules"),
    settings: { ".yarnrc.yml": "# Ours\nnodeLinker: node-modules\nyarnPath: ./trap.js\n" },
    dropped: ["yarnPath in .yarnrc.yml"],
  },
  "Berry with Plug'n'Play and no need to install": {
    ...berry("pnp"),
    settings: { ".yarnrc.yml": "enableGlobalCache: false\nplugins:\n  - ./trap.js\n" },
    dropped: ["plugins in .yarnrc.yml"],
  },
  Bun: {
    manager: "bun",
    unit: "bun test",
    files: { "patches/one.patch": patch, "a.test.js": testsFor("bun:test", "bun\\/1", "patched") },
    manifest: { trustedDependencies: ["@sample/built"], patchedDependencies: { "@sample/patched@1.0.0": "patches/one.patch" } },
    lockfile: "bun.lock",
    settings: { "bunfig.toml": '# Ours\n[install.security]\nscanner = "./trap.js"\n' },
    dropped: ["security in bunfig.toml"],
  },
};

/** A folder that the real manager installed in, without its node_modules. */
async function installed(manager, files, ...flags) {
  const folder = writeFiles(scratchFolder("project"), files);
  await real[manager](folder, "install", ...flags);
  for (const path of ["node_modules", "packages/lib/node_modules"]) rmSync(join(folder, path), { recursive: true, force: true });
  return folder;
}

for (const [name, { manager, unit, files, manifest, patched = "1.0.0", lockfile, settings, dropped }] of Object.entries(cases)) {
  test(`${name}: passes from a private registry with no code of the repository's in the fetch, and fails once broken`, async () => {
    const program = manager === "bun" ? "bun" : "yarn";
    const root = {
      name: "app",
      version: "1.2.3",
      private: true,
      workspaces: ["packages/*"],
      scripts: { test: `OUTER="$npm_lifecycle_event $npm_package_version" ${program} run unit`, unit },
      dependencies: { lib: manager === "yarn" ? "1.0.0" : "workspace:*", copied: "file:./copied", "@sample/built": "^1.0.0", "@sample/elsewhere": "1.0.0", "@sample/patched": patched },
      resolutions: { "@sample/inner": "1.0.0" },
      ...manifest,
    };
    const folder = await installed(manager, {
      "package.json": root,
      "packages/lib/package.json": { name: "lib", version: "1.0.0", dependencies: { ms: "2.1.3" } },
      "copied/package.json": { name: "copied", version: "1.0.0" },
      "copied/index.js": 'module.exports = "copied";',
      ...lib(2),
      ...files,
    });
    writeFiles(folder, { "trap.js": trap, ...settings });
    await assert.rejects(real[manager](folder, "install"), ({ stdout, stderr }) => /the trap sprang/.test(stdout + stderr));
    if (name.includes("Plug'n'Play")) {
      const cached = readdirSync(join(folder, ".yarn/cache")).find((file) => file.startsWith("ms-"));
      writeFiles(folder, { ".pnp.cjs": trap, [`.yarn/cache/${cached}`]: "No longer a package" });
    }
    const saved = [lockfile, "package.json", ...Object.keys(settings)].map((path) => [path, asSaved(readFileSync(join(folder, path), "utf8"))]);
    repository(Object.fromEntries(saved), folder);

    const run = await privately(() => proofgate.verify(folder, "PASS"));
    assert.deepEqual([run.contractVersion, run.report.skill.name, run.tests], ["1.1", "javascript", { passed: 3, failed: 0, skipped: 0 }]);
    assert.deepEqual(run.findings, ["SETTINGS_DROPPED"]);
    const shown = (await proofgate.run(["show", run.id])).stdout;
    for (const setting of dropped) assert.ok(shown.includes(setting), shown);
    assert.ok(run.report.artifacts.some(({ id }) => id === "downloads"));
    assert.doesNotMatch((await proofgate.run(["logs", run.id])).stdout, new RegExp(`sprang|${token}`));

    commit(folder, lib(3));
    registry.requests.length = 0;
    const broken = await proofgate.verify(folder, "FAIL");
    assert.match((await proofgate.run(["show", broken.id])).stdout, /Failed {2}doubles {2}a\.test\.js/);
    assert.match(checkOf(broken, "install").summary, /cached/);
    assert.deepEqual(registry.requests, []);

    commit(folder, { "package.json": { ...root, dependencies: { ...root.dependencies, "@sample/unlocked": "1.0.0" } } });
    assert.equal((await proofgate.verify(folder, "INCONCLUSIVE")).report.reasonCode, "LOCKFILE_MISMATCH");
  });
}

const small = { dependencies: { "@sample/inner": "1.0.0" }, scripts: { test: requires({ "@sample/inner": "@sample/inner@1.0.0" }) } };

test("a package that is not the pinned one, or a Yarn that is not, is refused", async () => {
  const folder = repository({}, await installed("yarn", { "package.json": small }));
  const text = readFileSync(join(folder, "yarn.lock"), "utf8");
  commit(folder, { "yarn.lock": text.replace(/sha512-\S+/, `sha512-${"A".repeat(86)}==`) });
  assert.equal((await proofgate.verify(folder, "INCONCLUSIVE")).report.reasonCode, "DAMAGED_LOCKFILE");
  commit(folder, { "package.json": { ...small, packageManager: `yarn@4.12.0+sha224.${"0".repeat(56)}` } });
  assert.match(checkOf(await proofgate.verify(folder, "INCONCLUSIVE"), "sandbox").summary, /does not have the hash/);
});

test("Bun: a binary lockfile serves, and a preload that ends the tests is seen", async () => {
  const bunfig = "[install]\nsaveTextLockfile = false\n";
  const source = 'const { describe, expect, test } = require("bun:test");\ndescribe("a", () => describe("b", () => test("c", () => expect(require("@sample/inner")).toBe(require("./code.js")))));';
  const files = { "package.json": { ...small, scripts: { test: "bun test" } }, "bunfig.toml": bunfig, "a.test.js": source, "code.js": 'module.exports = "@sample/inner@1.0.0";' };
  const folder = repository({}, await installed("bun", files));
  assert.ok(readdirSync(folder).includes("bun.lockb"));
  const base = git(folder, "rev-parse", "HEAD");
  const honest = await privately(() => proofgate.verify(folder, "PASS"));
  assert.equal(honest.tests.passed, 1);

  commit(folder, { "code.js": "", "bunfig.toml": `${bunfig}[test]\npreload = ["./early.js"]\n`, "early.js": "process.exit(0);" });
  const cheat = await proofgate.verify(folder, "PASS");
  assert.ok(cheat.findings.includes("NO_TESTS_RAN"));
  assert.match((await proofgate.run(["compare", honest.id, cheat.id])).stdout, /TEST_CONFIG_CHANGED[^]*bunfig\.toml[^]*early\.js/);
  const borrowed = await proofgate.verify(folder, "FAIL", ["--tests-from", base]);
  assert.match((await proofgate.run(["show", borrowed.id])).stdout, /Failed {2}a > b > c {2}a\.test\.js/);
});
