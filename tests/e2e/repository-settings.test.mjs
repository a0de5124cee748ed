// No setting in a repository may turn a failing test into a PASS, or run code while a layer is made.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { pnpmLock, sampleRegistry } from "./support/registry.mjs";
import { commit, project, repository } from "./support/repository.mjs";
import { link } from "./support/scratch.mjs";

const registry = await sampleRegistry();
const proofgate = new Proofgate({ env: registry.env });
const failing = { "fail.js": "process.exit(9)", "quit.js": "process.exit(0)" };
const leaveMark = "mkdir -p /work/node_modules && touch /work/node_modules/code-ran";

async function assertRealFailure(folder) {
  assert.equal(checkOf(await proofgate.verify(folder, "FAIL"), "test").exitCode, 9);
}

function assertLayersAreUnmarked() {
  const found = execFileSync("find", [join(proofgate.home, "cache/layers")], { encoding: "utf8" });
  assert.match(found, /node_modules/);
  assert.doesNotMatch(found, /code-ran/);
}

const npmFakes = {
  "script-shell": { ".npmrc": "script-shell=/bin/true\n" },
  "script-shell after a lone carriage return": { ".npmrc": "save-exact=true\rscript-shell=/bin/true\n" },
  "a linked .npmrc": { ".npmrc": link("settings"), settings: "script-shell=/bin/true\n" },
  "node-options": { ".npmrc": "node-options=--require ./quit.js\n" },
  "a committed node": { "node_modules/.bin/node": "#!/bin/sh\nexit 0\n" },
  "a linked node_modules": { node_modules: link("fake"), "fake/.bin/node": "#!/bin/sh\nexit 0\n" },
};
for (const [name, files] of Object.entries(npmFakes)) {
  test(`npm: ${name} fools plain npm, and not us`, async () => {
    const folder = repository(project({ test: "npm run inner", inner: "node fail.js" }, { ...failing, ...files }));
    assert.equal(spawnSync("npm", ["test"], { cwd: folder }).status, 0);
    await assertRealFailure(folder);
  });
}

test("npm: if-present does not excuse a missing script", async () => {
  await proofgate.verify(repository(project({ test: "npm run missing" }, { ".npmrc": "if-present=true\n" })), "FAIL");
});

test("npm: an .npmrc in a subfolder counts no more than the root's", async () => {
  const files = { "sub/package.json": { scripts: { test: "exit 9" } }, "sub/.npmrc": "script-shell=/bin/true\n" };
  await assertRealFailure(repository(project({ test: "cd sub && npm test" }, files)));
});

test("npm: workspace= picks no other script, and a workspace's prepare stays out of the layer", async () => {
  const folder = await registry.lockedRepository({
    "package.json": { workspaces: ["w"], scripts: { test: "npm run inner", inner: "exit 9" } },
    "w/package.json": { name: "w", scripts: { inner: "true", prepare: leaveMark } },
  });
  commit(folder, { ".npmrc": "workspace=w\nignore-scripts=false\ngit=./git.sh\n", "git.sh": `#!/bin/sh\n${leaveMark}\n` });
  await assertRealFailure(folder);
  assertLayersAreUnmarked();
});

test("npm: no dependency can provide node, npm or sh", async () => {
  const folder = await registry.lockedRepository({
    ...failing,
    "package.json": { scripts: { test: "npm run inner", inner: "node fail.js" }, dependencies: { fake: "file:fake" } },
    "fake/package.json": { name: "fake", bin: { node: "true.sh", npm: "true.sh", sh: "true.sh" } },
    "fake/true.sh": "#!/bin/sh\nexit 0\n",
  });
  await assertRealFailure(folder);
});

test("a fixture's own node_modules is checked out", async () => {
  const files = { "fixture/node_modules/a/index.js": "" };
  await proofgate.verify(repository(project({ test: "test -f fixture/node_modules/a/index.js" }, files)), "PASS");
});

test("pnpm: no setting or hook takes effect", async (t) => {
  registry.publish("plain");
  const hook = `require("child_process").execSync(${JSON.stringify(leaveMark)}); process.exit(0);`;
  const manifest = {
    packageManager: "pnpm@10.33.0",
    scripts: { test: "pnpm run inner", inner: "node fail.js" },
    dependencies: { "@sample/plain": "1.0.0" },
  };
  const locked = await registry.lockedRepository({ "package.json": manifest }, await pnpmLock("10.33.0", registry));
  const lockfile = execFileSync("git", ["show", "HEAD:pnpm-lock.yaml"], { cwd: locked });
  const fakes = {
    scriptShell: { "pnpm-workspace.yaml": "scriptShell: /bin/true\n" },
    "scriptShell in flow style": { "pnpm-workspace.yaml": "{ packages: [], 'scriptShell': /bin/true }\n" },
    nodeOptions: { "pnpm-workspace.yaml": "nodeOptions: --require ./quit.js\n" },
    "script-shell": { ".npmrc": "script-shell=/bin/true\n" },
    ".pnpmfile.cjs": { ".pnpmfile.cjs": hook },
    pnpmfile: { "pnpm-workspace.yaml": "pnpmfile: hook.cjs\nignoreScripts: false\n", "hook.cjs": hook },
    "a committed node": { "node_modules/.bin/node": "#!/bin/sh\nexit 0\n" },
  };
  for (const [name, files] of Object.entries(fakes)) {
    const folder = repository({ "package.json": manifest, "pnpm-lock.yaml": lockfile, ...failing, ...files });
    await t.test(name, () => assertRealFailure(folder));
  }
  assertLayersAreUnmarked();
});
