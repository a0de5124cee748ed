// Runs that mostly wait, on 8 worker processes against 1. Exits 1 when 8 finish fewer than 7 times as many.
//   node bench/workers.mjs [SECONDS_A_RUN_WAITS] [RUNS_PER_WORKER]
import assert from "node:assert/strict";
import { Fleet } from "../tests/e2e/support/fleet.mjs";
import { Postgres } from "../tests/e2e/support/postgres.mjs";
import { project } from "../tests/e2e/support/repository.mjs";
import { holdToTargets, machine } from "./figures.mjs";

const [seconds = 10, runsPerWorker = 3] = process.argv.slice(2).map(Number);
process.env.POSTGRES_FSYNC = "on";
const postgres = await Postgres.start();

/** From the first submission to the last receipt, after a round that fills each worker's cache. */
async function runsPerMinute(workerCount) {
  const fleet = await Fleet.create(postgres);
  try {
    const service = await fleet.replica();
    await Promise.all(Array.from({ length: workerCount }, () => fleet.worker()));
    const request = await service.requestFor(fleet.publish("waits", project({ test: `sleep ${seconds}` })));
    const finish = async (count) => {
      const ids = await Promise.all(Array.from({ length: count }, () => service.start(request)));
      for (const id of ids) assert.equal((await service.ended(id)).verdict, "PASS");
    };
    await finish(workerCount);
    const start = performance.now();
    await finish(workerCount * runsPerWorker);
    return (workerCount * runsPerWorker * 60_000) / (performance.now() - start);
  } finally {
    await fleet.stop();
  }
}

const [one, eight] = [await runsPerMinute(1), await runsPerMinute(8)];
console.log(`${machine}; ${runsPerWorker} runs a worker, each waiting ${seconds} s`);
console.log(`1 worker   ${one.toFixed(1)} runs a minute\n8 workers  ${eight.toFixed(1)} runs a minute`);
holdToTargets([["8 workers / 1 worker", eight / one, ">=", 7]]);
