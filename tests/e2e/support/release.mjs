// What the tests of an upgrade have a release store. To write tests/e2e/release-0.1.0 again, build that release and run:
//   rm -r tests/e2e/release-0.1.0; node tests/e2e/support/release.mjs BINARY tests/e2e/release-0.1.0
// The key in it signs nothing else.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { Postgres, output } from "./postgres.mjs";
import { Proofgate } from "./proofgate.mjs";
import { git, testedProject } from "./repository.mjs";
import { scratchFolder, writeFiles } from "./scratch.mjs";

export const repositoryUrl = "https://github.com/acme/calc";
export const exportKinds = { receipt: "receipt.json", bundle: "bundle.zip", attestation: "attestation.json" };
export const config = "[storage]\nlog_days = 36500\n";

/** A failing commit and then a passing one, with the same ids wherever and whenever they are made. */
export function publishHistory(mirror) {
  const folder = join(mirror, "acme/calc");
  mkdirSync(folder, { recursive: true });
  git(folder, "init", "--quiet", "--initial-branch=main");
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null" };
  for (const role of ["AUTHOR", "COMMITTER"]) {
    Object.assign(env, { [`GIT_${role}_NAME`]: "Tests", [`GIT_${role}_EMAIL`]: "tests@example.invalid", [`GIT_${role}_DATE`]: "2026-06-01T00:00:00Z" });
  }
  const [failing, passing] = [false, true].map((passes) => {
    writeFiles(folder, { ...testedProject({ passes }), ".gitignore": "dist/\n" });
    git(folder, "add", "--all");
    execFileSync("git", ["commit", "--quiet", "--message", "Change"], { cwd: folder, env });
    return git(folder, "rev-parse", "HEAD");
  });
  return { folder, failing, passing };
}

/** Runs both commits and makes a decision, and returns the run objects and the decision's id. */
async function work(release, { failing }) {
  const failed = await release.verify(repositoryUrl, "FAIL", ["--ref", failing]);
  const passed = await release.verify(repositoryUrl, "PASS");
  const { json } = await release.json(["decide", "--mandate", "Pay at most $5.", "--action", "Pay $500."], { env: { PROOFGATE_ENGINE: "local" } });
  return { failed, passed, decision: json.local_receipt_id, token: await release.addToken("ci") };
}

/** Fills the folder with the keys and both kinds of database, what they hold, and the evidence of one run. */
export async function storeWithRelease(binary, folder, postgres) {
  const sqlite = new Proofgate({ command: [binary], config });
  const history = publishHistory(sqlite.mirror);
  const stored = { sqlite: await work(sqlite, history) };
  mkdirSync(folder, { recursive: true });
  for (const [kind, name] of Object.entries(exportKinds)) {
    await sqlite.run(["export", stored.sqlite.passed.id, "--as", kind, "-o", join(folder, name), ...(kind === "bundle" ? ["--with-log"] : [])]);
  }
  const url = (await postgres.addDatabase())();
  stored.postgres = await work(new Proofgate({ command: [binary], home: sqlite.home, env: { PROOFGATE_GIT_MIRROR: sqlite.mirror, PROOFGATE_DATABASE: url } }), history);
  const dump = (await output("pg_dump", "--no-owner", url)).replaceAll(`${hostname()}:${sqlite.home}`, "machine:/data").replace(/^(--|\\(un)?restrict).*\n?/gm, "").replace(/\n{3,}/g, "\n\n");
  for (const name of ["keys", "proofgate.db"]) cpSync(join(sqlite.home, name), join(folder, name), { recursive: true });
  return writeFiles(folder, { "stored.json": stored, "postgres.sql": `${dump.trim()}\n` });
}

/** A home with that folder's keys and SQLite file. */
export function homeFrom(folder) {
  const home = scratchFolder("home");
  for (const name of ["keys", "proofgate.db"]) cpSync(join(folder, name), join(home, name), { recursive: true });
  // Git keeps no modes.
  execFileSync("chmod", ["-R", "go=", home]);
  return home;
}

export const storedIn = (folder) => JSON.parse(readFileSync(join(folder, "stored.json"), "utf8"));

if (process.argv[1] === import.meta.filename) await storeWithRelease(resolve(process.argv[2]), process.argv[3], await Postgres.start());
