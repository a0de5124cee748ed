// Proofgate's verify beside the plain commands, on bench/project. Usage: node bench/verify.mjs [ROUNDS]
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Proofgate } from "../tests/e2e/support/proofgate.mjs";
import { commit, repository } from "../tests/e2e/support/repository.mjs";
import { scratchFolder } from "../tests/e2e/support/scratch.mjs";
import { race, reportMemory, reportRace } from "./figures.mjs";

const rounds = Number(process.argv[2] ?? 3);
const source = scratchFolder("project");
cpSync(join(import.meta.dirname, "project"), source, { recursive: true });
const read = (file) => JSON.parse(readFileSync(join(source, file)));
const manifest = read("package.json");
const lockfile = read("package-lock.json");

// Without addresses, plain npm would have to ask the registry about each package, which would flatter us.
const registry = execFileSync("npm", ["config", "get", "registry"], { encoding: "utf8" }).trim().replace(/\/$/, "");
for (const [path, entry] of Object.entries(lockfile.packages).slice(1)) {
  const name = entry.name ?? path.split("node_modules/").at(-1);
  entry.resolved = `${registry}/${name}/-/${name.split("/").at(-1)}-${entry.version}.tgz`;
}
repository({ "package-lock.json": lockfile }, source);

const shell = (script, cwd, env = {}) => execFileSync("sh", ["-ec", script], { cwd, env: { ...process.env, CI: "true", ...env } });

let proofgate;
let clone;
const verify = () => proofgate.verify(source, "PASS");

const [cold, plain] = await race(rounds, [
  async () => {
    proofgate = new Proofgate();
    // The runtime is set aside: this identifies the installed Node, and fetches nothing of the project's.
    await proofgate.verify(repository({ "package.json": { scripts: { test: "true" } }, "package-lock.json": { lockfileVersion: 3, packages: {} } }), "PASS");
    return verify;
  },
  () => {
    clone = scratchFolder("clone");
    const commands = `git clone --quiet file://${source} .; npm ci --no-audit --no-fund --loglevel=error; npm run build; npm test`;
    return () => shell(commands, clone, { npm_config_cache: scratchFolder() });
  },
]);
console.log(`node_modules: ${String(shell("du -sm node_modules", clone)).split("\t")[0]} MiB`);
reportRace("Empty caches, against git clone, npm ci, build and test", cold, plain, 0.75 * plain);

// Without npm's own start-up, which would flatter us.
const scripts = `(cd node_modules/esbuild; node install.js); ${manifest.scripts.build}; ${manifest.scripts.test}`;
const [warm, alone] = await race(3 * rounds, [
  () => commit(source, { stamp: String(Math.random()) }) && verify,
  () => () => shell(scripts, clone, { PATH: `${clone}/node_modules/.bin:${process.env.PATH}` }),
]);
reportRace("A new commit, against its scripts alone", warm, alone, 1.05 * alone);

proofgate = new Proofgate();
await reportMemory("empty caches", proofgate.start(["verify", source]));
commit(source, { "package.json": { ...manifest, scripts: { test: "yes 'a line of output, token=abc' | head -c 60000000" } } });
await reportMemory("60 MB of output", proofgate.start(["verify", source]));

// The added entries are for another platform: all are read and rewritten, and none is downloaded.
for (const [path, entry] of Object.entries(lockfile.packages).slice(1)) {
  for (let copy = 1; copy < 10; copy++) lockfile.packages[`${path}-${copy}`] = { ...entry, optional: true, os: ["aix"] };
}
commit(source, { "package.json": manifest, "package-lock.json": lockfile });
await reportMemory("ten times the lockfile", proofgate.start(["verify", source]));
