// FAULT_RUNS=200 is the full size. Each fault comes once for every 40 runs or part of them.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Fleet, checkedReceipt, eventsOf } from "./support/fleet.mjs";
import { Postgres, sql } from "./support/postgres.mjs";
import { eventually } from "./support/proofgate.mjs";
import { project } from "./support/repository.mjs";

const runCount = Number(process.env.FAULT_RUNS ?? 18);
const leaseSeconds = 4;

/** The run that a worker is in the middle of, by its log. */
function runInProgress(worker) {
  const started = eventsOf(worker, "run_started");
  const ended = eventsOf(worker, "run_reported").length + eventsOf(worker, "lease_lost").length;
  return started.length > ended ? started.at(-1).runId : undefined;
}

test(`${runCount} runs survive killed workers and replicas, a paused worker and a restart of PostgreSQL`, async (context) => {
  const postgres = await Postgres.start();
  const fleet = await Fleet.create(postgres, { config: `storage.lease_seconds = ${leaseSeconds}` });
  context.after(() => fleet.stop());
  const replicas = await Promise.all([fleet.replica(), fleet.replica()]);
  const workers = await Promise.all([fleet.worker(), fleet.worker(), fleet.worker()]);
  const request = await replicas[0].requestFor(fleet.publish("widget", project({ test: "echo one && sleep 1 && echo two" })));
  const query = (statement, values) => sql(fleet.urlFor(), `SET search_path = proofgate; ${statement}`, values);

  /** As a client behind a load balancer would: asks the replicas in turn until one answers. */
  let turn = 0;
  const ask = (question) =>
    eventually(async () => {
      try {
        const answer = await question(replicas[turn++ % 2]);
        return answer.status !== 503 && answer;
      } catch (error) {
        if (error instanceof assert.AssertionError) throw error;
      }
    }, "a replica");

  const firstReceipts = new Map();
  async function submitAndWatch() {
    const key = randomUUID();
    const { status, body, text } = await ask((replica) => replica.submit(request, key));
    assert.ok([200, 202].includes(status), text);
    const { id } = body.run;
    for (const end = Date.now() + 300_000; Date.now() < end; await sleep(200)) {
      const { body: run } = await ask((replica) => replica.get(`/api/runs/${id}`));
      if (!run.verdict) continue;
      if (run.report) firstReceipts.set(id, (await ask((replica) => replica.get(`/api/receipts/${id}`))).body);
      return run;
    }
    assert.fail(`run ${id} did not end`);
  }

  /** Stops a worker in the middle of a test script. Returns its index and the lease that it holds. */
  const freezeBusyWorker = () =>
    eventually(async () => {
      const index = turn++ % workers.length;
      const id = runInProgress(workers[index]);
      if (!id) return false;
      const leaseInTest = () => query("SELECT owner FROM runs WHERE id = :'id' AND stage = 'TEST'", { id });
      if (!(await leaseInTest())) return false;
      workers[index].kill("SIGSTOP");
      // The second look is after any report that was on its way.
      await sleep(100);
      const lease = await leaseInTest();
      if (!lease) workers[index].kill("SIGCONT");
      return lease && { index, lease };
    }, "a busy worker");

  let restarts = 0;
  const faults = [
    async function killWorker() {
      const { index } = await freezeBusyWorker();
      workers[index].kill("SIGKILL");
      await workers[index].done;
      workers[index] = await fleet.worker(workers[index].machine);
    },
    async function pauseWorker() {
      const { index, lease } = await freezeBusyWorker();
      const losses = () => eventsOf(workers[index], "lease_lost").length;
      const before = losses();
      await eventually(async () => (await query("SELECT count(*) FROM runs WHERE owner = :'lease'", { lease })) === "0", "the lease's end");
      workers[index].kill("SIGCONT");
      await eventually(() => losses() > before, "the paused worker to give up");
    },
    async function killReplica() {
      const index = turn % 2;
      await replicas[index].stop("SIGKILL");
      replicas[index] = await fleet.replica(replicas[index].machine);
    },
    async function restartPostgres() {
      await postgres.control(restarts++ % 2 === 0 ? "crash" : "stop");
      await postgres.control("start");
    },
  ];

  // Each fault meets its own share of the runs, as they are submitted and worked off.
  const faultCount = faults.length * Math.ceil(runCount / 40);
  const runs = [];
  for (let index = 0; index < faultCount; index += 1) {
    const share = Array.from({ length: Math.ceil((runCount - runs.length) / (faultCount - index)) }, (_, place) => sleep(100 * place).then(submitAndWatch));
    const [ended] = await Promise.all([Promise.all(share), sleep(250).then(faults[index % faults.length])]);
    runs.push(...ended);
  }

  assert.equal(await query("SELECT count(*), count(completed_at) FROM runs"), `${runCount}|${runCount}`, "one ended run for each key");
  assert.equal(await query("SELECT count(*) FROM receipts"), String(firstReceipts.size));
  for (const run of runs) {
    if (run.status === "SYSTEM_ERROR") {
      assert.equal(run.systemError.code, "RUNNER_FAILURE");
      continue;
    }
    assert.equal(run.verdict, "PASS", JSON.stringify(run));
    for (const replica of replicas) assert.deepEqual(await checkedReceipt(replica, run.id), firstReceipts.get(run.id));
    const { text: log } = await replicas[0].get(`/api/runs/${run.id}/log`);
    assert.deepEqual(log.match(/^(one|two)$/gm), ["one", "two"], "the log is that of one whole attempt");
  }
  const retried = Number(await query("SELECT count(*) FROM runs WHERE retries_left = 0"));
  assert.ok(retried >= faultCount / 2, "each killed or paused worker had a run");
  assert.ok(firstReceipts.size >= runCount - faultCount);
  context.diagnostic(`${runCount} runs and ${faultCount} faults: ${retried} tried again, ${firstReceipts.size} PASS, ${runCount - firstReceipts.size} interrupted twice`);
});
