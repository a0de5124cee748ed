import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { checkOf, eventually, Proofgate } from "./support/proofgate.mjs";
import { requires, sampleRegistry } from "./support/registry.mjs";
import { commit } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { sleeper } from "./support/sleeper.mjs";

const registry = await sampleRegistry();
registry.publish("plain");
const proofgate = new Proofgate({ env: { ...registry.env, HOME: scratchFolder() } });
const manifest = {
  scripts: { test: requires({ "@sample/plain": "@sample/plain@1.0.0" }) },
  dependencies: { "@sample/plain": "1.0.0" },
};
const folder = await registry.lockedRepository({ "package.json": manifest });

const entries = (kind) => readdirSync(join(proofgate.home, "cache", kind)).map((name) => join(proofgate.home, "cache", kind, name));
const inLayer = (path) => join(entries("layers")[0], "files/work", path);
const index = () => inLayer("node_modules/@sample/plain/index.js");
const passesFromCache = async () => /cached/.test(checkOf(await proofgate.verify(folder, "PASS"), "install").summary);
const cacheHealth = async () => (await proofgate.json(["doctor"])).json.checks.find(({ name }) => name === "cache").status;

const damages = {
  "its node_modules is swept away": () => rmSync(inLayer("node_modules"), { recursive: true }),
  "a file is emptied": () => truncateSync(index()),
  "a file is changed, with its size and time kept": () => {
    const { atime, mtime } = statSync(index());
    writeFileSync(index(), readFileSync(index(), "utf8").replace("1.0.0", "6.6.6"));
    utimesSync(index(), atime, mtime);
  },
  "every file is swept away": () => execFileSync("find", [entries("layers")[0], "-type", "f", "-delete"]),
};
for (const [name, damage] of Object.entries(damages)) {
  test(`a layer is made anew when ${name}`, async () => {
    await passesFromCache();
    damage();
    assert.deepEqual([await passesFromCache(), await passesFromCache()], [false, true]);
  });
}

test("a cache that was restored from a copy is whole", async () => {
  await passesFromCache();
  execFileSync("sh", ["-ec", "cp -a cache copy; rm -r cache; mv copy cache"], { cwd: proofgate.home });
  assert.ok(await passesFromCache());
});

test("doctor sees a damaged layer and a damaged package, and gc removes them", async () => {
  await passesFromCache();
  assert.equal(await cacheHealth(), "ok");
  for (const file of [index, () => entries("packages")[0]]) {
    truncateSync(file());
    assert.equal(await cacheHealth(), "warning");
    assert.equal((await proofgate.json(["gc"])).json.damagedEntries, 1);
    assert.equal(await cacheHealth(), "ok");
  }
  assert.deepEqual([entries("layers"), entries("packages"), entries("drafts")], [[], [], []]);
});

test("damage in the middle of a run is INCONCLUSIVE, and the next run is whole", async () => {
  const { script, findSleeper } = sleeper();
  commit(folder, { "package.json": { ...manifest, scripts: { test: `${script}; ${manifest.scripts.test}` } } });
  const run = proofgate.verify(folder, "INCONCLUSIVE");
  const sleeping = await eventually(findSleeper, "the test to start");
  truncateSync(index());
  process.kill(sleeping);
  assert.match(checkOf(await run, "test").summary, /damaged/);
  commit(folder, { "package.json": manifest });
  assert.equal(await passesFromCache(), false);
});
