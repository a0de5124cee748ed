import { execFile, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { promisify } from "node:util";
import { top } from "./proofgate.mjs";
import { scratchFolder } from "./scratch.mjs";

const script = join(top, "tests/support/postgres");
// A server runs in a session of its own, so it ends only if the handlers for "exit" get their turn.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const newName = () => `test_${randomUUID().slice(0, 8)}`;

export const output = async (program, ...args) => (await promisify(execFile)(program, args)).stdout.trim();

/** The rows as lines of text. `values` are there as :'name'. */
export async function sql(url, statement, values = {}) {
  const variables = Object.entries({ ON_ERROR_STOP: 1, ...values }).map(([name, value]) => `--set=${name}=${value}`);
  const running = promisify(execFile)("psql", ["--no-psqlrc", "--quiet", "--tuples-only", "--no-align", ...variables, url]);
  running.child.stdin.end(statement);
  return (await running).stdout.trim();
}

/** A PostgreSQL of one's own, which ends with this process. */
export class Postgres {
  folder = scratchFolder("postgres");

  static async start() {
    const postgres = new Postgres();
    // Before its folder is removed.
    process.prependListener("exit", () => spawnSync(script, ["crash", postgres.folder]));
    await postgres.control("start");
    return postgres;
  }

  /** "start", "stop" or "crash". */
  control(action) {
    return output(script, action, this.folder);
  }

  url(role = "postgres", database = "postgres") {
    return `postgresql://${role}@/${database}?host=${this.folder}`;
  }

  async addRole() {
    const role = newName();
    await sql(this.url(), `CREATE USER ${role}`);
    return role;
  }

  /** An empty database whose owner is no superuser. Returns a function that gives its URL for a role. */
  async addDatabase() {
    const [name, owner] = [newName(), await this.addRole()];
    await sql(this.url(), `CREATE DATABASE ${name} OWNER ${owner}`);
    return (role = owner) => this.url(role, name);
  }
}
