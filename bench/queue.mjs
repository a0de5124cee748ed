// What one PostgreSQL can take, with fsync on: claims, all the statements of a worker, and signed receipts.
//   node bench/queue.mjs [CLAIMS] [CONNECTIONS]
import assert from "node:assert/strict";
import { join } from "node:path";
import { Fleet } from "../tests/e2e/support/fleet.mjs";
import { Postgres, output, sql } from "../tests/e2e/support/postgres.mjs";
import { eventually } from "../tests/e2e/support/proofgate.mjs";
import { scratchFolder, writeFiles } from "../tests/e2e/support/scratch.mjs";
import { unknownCommit } from "../tests/e2e/support/service.mjs";
import { machine } from "./figures.mjs";

const [claimCount = 20_000, connections = 8] = process.argv.slice(2).map(Number);
const runSeconds = 60;
process.env.POSTGRES_FSYNC = "on";
const postgres = await Postgres.start();

const claim = "SELECT run_id, secret FROM proofgate.worker_claim('bench', 600000) \\gset\n";
// A busy worker renews once a second. Here it also logs 1 KiB as often.
const oneSecond = (sequence) => `SELECT proofgate.worker_renew(:run_id, :secret, 600000, 'TEST');
SELECT proofgate.worker_log(:run_id, :secret, json_build_array(json_build_object(
  'sequence', ${sequence}, 'stream', 'stdout', 'written', 0, 'content', repeat('x', 1024)))::text);\n`;
const report = "SELECT proofgate.worker_report(:run_id, :secret, repeat('x', 4096));\n";
const wholeRun = claim + Array.from({ length: runSeconds }, (_, second) => oneSecond(second)).join("") + report;

/** A database in which `count` copies of one submitted run wait. */
async function fleetWithQueue(count) {
  const fleet = await Fleet.create(postgres);
  const service = await fleet.replica();
  await service.start(unknownCommit());
  await service.stop();
  const copied = "commit_sha, repository_url, request, timeout_ms, caller, is_public, place, retries_left, status, created_at";
  await sql(
    fleet.urlFor(),
    `INSERT INTO proofgate.runs (id, turn, ${copied})
     SELECT gen_random_uuid(), copy, ${copied} FROM proofgate.runs, generate_series(2, ${count}) AS copy`,
  );
  return fleet;
}

/** How often a second pgbench gets through the script in a worker's role. Each pass takes one run. */
async function passesPerSecond(script, count) {
  const each = Math.ceil(count / connections);
  const fleet = await fleetWithQueue(each * connections);
  const file = join(writeFiles(scratchFolder(), { script }), "script");
  const options = ["--no-vacuum", "--protocol=prepared", `--client=${connections}`, `--transactions=${each}`, `--file=${file}`];
  const printed = await output("pgbench", ...options, fleet.urlFor(fleet.role));
  assert.equal(await sql(fleet.urlFor(), "SELECT count(*) FROM proofgate.runs WHERE status = 'QUEUED'"), "0");
  return Number(printed.match(/tps = (\S+)/)[1]);
}

/** Real workers and one replica, on runs that end at once. Timed by the database, from the first claim. */
async function receiptsPerSecond(count) {
  const fleet = await fleetWithQueue(count);
  try {
    await fleet.replica();
    await Promise.all([fleet.worker(), fleet.worker()]);
    const rate = `SET search_path = proofgate;
      SELECT 1000.0 * count(*) / (now_ms() - (SELECT min(started_at) FROM runs)) FROM receipts HAVING count(*) = ${count}`;
    return Number(await eventually(() => sql(fleet.urlFor(), rate), "the last receipt"));
  } finally {
    await fleet.stop();
  }
}

const rates = {
  "claims alone": await passesPerSecond(claim, claimCount),
  "all of a worker's statements for a run": await passesPerSecond(wholeRun, claimCount / 50),
  "receipts, by one replica": await receiptsPerSecond(Math.ceil(claimCount / 10)),
};
console.log(`${machine}; ${connections} connections; workers are fed with runs of ${runSeconds} s`);
for (const [name, rate] of Object.entries(rates)) {
  console.log(`${name.padEnd(40)}${rate.toFixed(0).padStart(7)} /s, enough for ${(rate * runSeconds).toFixed(0).padStart(7)} workers`);
}
