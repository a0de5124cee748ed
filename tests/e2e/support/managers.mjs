import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { top } from "./proofgate.mjs";
import { scratchFolder, writeFiles } from "./scratch.mjs";

const run = promisify(execFile);
const { managers } = JSON.parse(readFileSync(join(top, "skills/javascript.json"), "utf8"));

const programs = {
  yarn: ["yarn", "bin/yarn.js"],
  berry: [managers.berry.package, "bin/yarn.js"],
  bun: [managers.bun.package[process.arch], "bin/bun"],
};

export const usualRegistry = async () => (await run("npm", ["config", "get", "registry"])).stdout.trim();

/** A folder with the programs `yarn`, `berry` and `bun`, in the releases that the skill takes first. */
export async function installManagers() {
  const prefix = scratchFolder("managers");
  const wanted = Object.entries(programs).map(([id, [name]]) => `${name}@${managers[id].releases[0].version}`);
  await run("npm", ["install", "--no-audit", "--no-bin-links", "--prefer-offline", "--prefix", prefix, ...wanted]);
  const starter = ([id, [name, file]]) => [id, `#!/bin/sh\nexec ${id === "bun" ? "" : process.execPath} ${join(prefix, "node_modules", name, file)} "$@"\n`];
  return writeFiles(join(prefix, "bin"), Object.fromEntries(Object.entries(programs).map(starter)));
}

/**
 * Those three as a project's authors would run them: with the registry that npm is set up for, and `registry` for the
 * scope @sample. Each takes a folder and arguments.
 */
export async function realManagers(registry) {
  const bin = await installManagers();
  const usual = await usualRegistry();
  const home = writeFiles(scratchFolder(), {
    ".npmrc": `registry=${usual}\n@sample:registry=${registry.url}/\n`,
    ".yarnrc": `registry "${usual}"\n`,
    ".yarnrc.yml": { npmRegistryServer: usual, npmScopes: { sample: { npmRegistryServer: registry.url } }, unsafeHttpWhitelist: ["127.0.0.1"] },
  });
  const inherited = Object.entries(process.env).filter(([name]) => !/^(CI$|GITHUB_|XDG_|NODE_TEST_)/.test(name));
  const env = { ...Object.fromEntries(inherited), HOME: home };
  return Object.fromEntries(Object.keys(programs).map((id) => [id, (cwd, ...args) => run(join(bin, id), args, { cwd, env })]));
}
