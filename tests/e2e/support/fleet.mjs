import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "./postgres.mjs";
import { Proofgate } from "./proofgate.mjs";
import { homeFrom } from "./release.mjs";
import { Service } from "./service.mjs";
import { assertSigned } from "./signatures.mjs";

/** The lines of a server's or worker's log that tell of this event. */
export function eventsOf(child, name) {
  const lines = child.printed.stderr.split("\n").slice(0, -1);
  return lines.map((line) => JSON.parse(line)).filter(({ event }) => event === name);
}

/** Fetches a run's receipt, and checks it with Node against the key that the server publishes. */
export async function checkedReceipt(service, id) {
  const { status, body: receipt, text } = await service.get(`/api/receipts/${id}`);
  assert.equal(status, 200, text);
  const { body: key } = await service.get(`/api/receipt-keys/${receipt.keyId}`);
  assertSigned(receipt.payload, receipt.payloadHash, receipt.signature, key.publicKey);
  assert.equal(receipt.payload.report.runId, id);
  return receipt;
}

/** Replicas and workers of one new database, set up as docs/operations.md says. Each is a process with its own home. */
export class Fleet {
  #children = [];

  /** With `release`, a folder that release.mjs filled, it starts from that database and those keys. */
  static async create(postgres, { config, release } = {}) {
    const fleet = Object.assign(new Fleet(), { config, urlFor: await postgres.addDatabase(), role: await postgres.addRole() });
    if (release) await sql(fleet.urlFor(), readFileSync(join(release, "postgres.sql")));
    fleet.operator = new Proofgate({ env: { PROOFGATE_DATABASE: fleet.urlFor() }, config, home: release && homeFrom(release) });
    await fleet.operate("database", "allow-worker", fleet.role);
    await fleet.operate("keys", "list");
    return fleet;
  }

  /** One that stops when this test ends. */
  static async during(context, postgres, options) {
    const fleet = await Fleet.create(postgres, options);
    context.after(() => fleet.stop());
    return fleet;
  }

  /** Runs a command that has to work, and returns its JSON. */
  async operate(...args) {
    const { code, stderr, json } = await this.operator.json(args);
    assert.equal(code, 0, stderr);
    return json;
  }

  publish(name, files) {
    return this.operator.publish(name, files);
  }

  /** An empty home that connects as this role, or as the owner. */
  machine(role) {
    return new Proofgate({ env: { PROOFGATE_DATABASE: this.urlFor(role), PROOFGATE_GIT_MIRROR: this.operator.mirror }, config: this.config });
  }

  copyKeysTo(machine) {
    cpSync(join(this.operator.home, "keys"), join(machine.home, "keys"), { recursive: true });
    return machine;
  }

  async replica(machine = this.copyKeysTo(this.machine())) {
    const service = await Service.start(machine, ["--workers", "0", "--queue", "100000"]);
    this.#children.push(service.child);
    return Object.assign(service, { machine });
  }

  /** The worker's process. */
  async worker(machine = this.machine(this.role)) {
    const child = machine.start(["worker"]);
    this.#children.push(child);
    await Promise.race([once(child.stdout, "data"), child.done]);
    assert.equal(child.exitCode, null, child.printed.stderr);
    return Object.assign(child, { machine });
  }

  stop() {
    for (const child of this.#children) child.kill("SIGKILL");
    return Promise.all(this.#children.map((child) => child.done));
  }
}
