// Proofgate's verify beside each ecosystem's own tool. Usage: node bench/ecosystems.mjs [ROUNDS [ECOSYSTEM…]]
import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { installManagers, usualRegistry } from "../tests/e2e/support/managers.mjs";
import { Proofgate } from "../tests/e2e/support/proofgate.mjs";
import { pythonTool } from "../tests/e2e/support/python.mjs";
import { commit, repository } from "../tests/e2e/support/repository.mjs";
import { scratchFolder, writeFiles } from "../tests/e2e/support/scratch.mjs";
import { projects } from "./ecosystem-projects.mjs";
import { median, race, reportMemory, reportRace } from "./figures.mjs";

const [rounds = 1, ...named] = process.argv.slice(2);
const PATH = [pythonTool("uv", "uv"), await installManagers(), process.env.PATH].join(":");
const registry = await usualRegistry();
const settings = { PATH, CI: "true", GOFLAGS: "-modcacherw", npm_config_registry: registry, YARN_NPM_REGISTRY_SERVER: registry };

function shell(script, cwd, env) {
  const start = performance.now();
  execFileSync("sh", ["-ec", script], { cwd, stdio: "pipe", env: { ...process.env, ...settings, ...env } });
  return performance.now() - start;
}

/** A home that holds what another has of toolchains, and nothing else. */
function withToolchainsOf(other) {
  const proofgate = new Proofgate({ env: { PATH } });
  for (const kind of ["answers", "toolchains", "managers"].map((name) => join("cache", name))) {
    if (existsSync(join(other.home, kind))) cpSync(join(other.home, kind), join(proofgate.home, kind), { recursive: true, verbatimSymlinks: true });
  }
  return proofgate;
}

async function measure(name, project) {
  const emptyCaches = () => Object.fromEntries(project.caches.map((variable) => [variable, scratchFolder()]));
  const source = writeFiles(scratchFolder("project"), { ...project.files, ...project.source(0), ".gitignore": "node_modules\n.yarn\n" });
  shell(`${project.lock}; rm -rf node_modules .yarn`, source, emptyCaches());
  repository({}, source);

  let proofgate = new Proofgate({ env: { PATH } });
  await reportMemory(`${name}, empty caches`, proofgate.start(["verify", source]));
  const verify = () => proofgate.verify(source, "PASS");
  const builds = [];
  let clone;
  let caches;
  const [cold, plain] = await race(Number(rounds), [
    () => (proofgate = withToolchainsOf(proofgate)) && verify,
    () => {
      [clone, caches] = [scratchFolder("clone"), emptyCaches()];
      return () => {
        shell(`git clone --quiet file://${source} .; ${project.fetch}`, clone, caches);
        builds.push(shell(project.test, clone, caches));
      };
    },
  ]);
  reportRace(`${name}: empty caches, against the plain commands`, cold, plain, 1.15 * plain);

  let revision = 0;
  const [warm, alone] = await race(5 * rounds, [
    () => commit(source, project.source(++revision)) && verify,
    () => writeFiles(clone, project.source(revision)) && (() => shell(project.test, clone, caches)),
  ]);
  reportRace(`${name}: a new commit, against the tool with its dependencies ready`, warm, alone, 1.1 * alone + 300);
  if (project.compiles) reportRace(`${name}: the same, against empty build caches`, warm, median(builds), 0.25 * median(builds));
}

for (const name of named.length > 0 ? named : Object.keys(projects)) await measure(name, projects[name]);
