import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { top } from "./proofgate.mjs";
import { scratchFolder, writeFiles } from "./scratch.mjs";

const run = promisify(execFile);
const { managers } = JSON.parse(readFileSync(join(top, "skills/javascript.json"), "utf8"));

/**
 * Yarn 1, Berry and Bun in the releases that the skill takes first, as a project's authors would run them: with the
 * registry that npm is set up for, and `registry` for the scope @sample. Each takes a folder and arguments.
 */
export async function realManagers(registry) {
  const prefix = scratchFolder("managers");
  const programs = {
    yarn: ["yarn", "bin/yarn.js"],
    berry: [managers.berry.package, "bin/yarn.js"],
    bun: [managers.bun.package[process.arch], "bin/bun"],
  };
  const wanted = Object.entries(programs).map(([id, [name]]) => `${name}@${managers[id].releases[0].version}`);
  await run("npm", ["install", "--no-audit", "--no-bin-links", "--prefer-offline", "--prefix", prefix, ...wanted]);
  const usual = (await run("npm", ["config", "get", "registry"])).stdout.trim();
  const home = writeFiles(scratchFolder(), {
    ".npmrc": `registry=${usual}\n@sample:registry=${registry.url}/\n`,
    ".yarnrc": `registry "${usual}"\n`,
    ".yarnrc.yml": { npmRegistryServer: usual, npmScopes: { sample: { npmRegistryServer: registry.url } }, unsafeHttpWhitelist: ["127.0.0.1"] },
  });
  const inherited = Object.entries(process.env).filter(([name]) => !/^(CI$|GITHUB_|XDG_|NODE_TEST_)/.test(name));
  const env = { ...Object.fromEntries(inherited), HOME: home };
  const starter = ([id, [name, file]]) => {
    const [program, ...first] = [...(id === "bun" ? [] : [process.execPath]), join(prefix, "node_modules", name, file)];
    return [id, (cwd, ...args) => run(program, [...first, ...args], { cwd, env })];
  };
  return Object.fromEntries(Object.entries(programs).map(starter));
}
