// FAULT_RUNS=200 is the full size. Each fault comes once for every 40 runs or part of them.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { commitOn, sum, sumFix, sumProject } from "./support/changes.mjs";
import { Fleet, checkedReceipt, eventsOf } from "./support/fleet.mjs";
import { Postgres, sql } from "./support/postgres.mjs";
import { eventually } from "./support/proofgate.mjs";
import { pythonProject } from "./support/python-project.mjs";
import { storedIn } from "./support/release.mjs";
import { project } from "./support/repository.mjs";

const runCount = Number(process.env.FAULT_RUNS ?? 18);
const proofCount = Math.ceil(runCount / 4);
const leaseSeconds = 4;
const release = join(import.meta.dirname, "release-0.1.0");

// Their tests take a while, so that a worker can be caught in them.
const python = pythonProject();
const bases = {
  sum: { ...sumProject, ...project({ test: "sleep 1 && node --test" }) },
  greeter: { ...python, "tests/conftest.py": "import time\n\ntime.sleep(1)\n" },
};
const greeter = "src/greeter/__init__.py";
const changes = [
  { name: "sum", files: sumFix, verdict: "PROVEN", proving: ["negatives"] },
  { name: "greeter", files: pythonProject({ passes: false }), verdict: "BROKEN", broken: ["test_greets"] },
  { name: "sum", files: { "index.js": sum("a * b"), "test/sum.js": 'require("node:test")("loads", () => {});' }, verdict: "REVIEW", disputed: ["positives"] },
  { name: "greeter", files: { [greeter]: `${python[greeter]}\n# Greets.\n` }, verdict: "HOLDS" },
  { name: "sum", files: { "index.js": sum("a - b") }, verdict: "BROKEN", broken: ["positives"] },
];

/** Of the numbers below `count`, those that fall to this one of `parts`. */
const shareOf = (count, part, parts) => Array.from({ length: count }, (_, number) => number).filter((number) => number % parts === part);

/** The run that a worker is in the middle of, by its log. */
function runInProgress(worker) {
  const started = eventsOf(worker, "run_started");
  const ended = eventsOf(worker, "run_reported").length + eventsOf(worker, "lease_lost").length;
  return started.length > ended ? started.at(-1).runId : undefined;
}

test(`${runCount} runs and ${proofCount} proofs survive killed workers and replicas, a paused worker and a restart of PostgreSQL`, async (context) => {
  const postgres = await Postgres.start();
  const fleet = await Fleet.create(postgres, { config: `storage.lease_seconds = ${leaseSeconds}`, release });
  context.after(() => fleet.stop());
  const { token, passed, failed } = storedIn(release).postgres;
  const startReplica = async (machine) => (await fleet.replica(machine)).as(token);
  const replicas = await Promise.all([startReplica(), startReplica()]);
  const workers = await Promise.all([fleet.worker(), fleet.worker(), fleet.worker()]);
  const request = await replicas[0].requestFor(fleet.publish("widget", project({ test: "echo one && sleep 1 && echo two" })));
  const sources = Object.fromEntries(Object.entries(bases).map(([name, files]) => [name, fleet.publish(name, files)]));
  const { inspection } = (await replicas[0].post("/api/inspect/pasted", { contractVersion: "1.1", source: sources.greeter })).body;
  const skill = { name: "python", version: inspection.selectedSkill.split("@")[1], hash: inspection.selectedSkillHash };
  const pythonRequest = { ...request, contractVersion: "1.1", repositoryUrl: sources.greeter, resolvedCommitSha: inspection.resolvedCommitSha, skill };
  // No two are of the same files, so each has runs of its own to lose.
  const orders = Array.from({ length: proofCount }, (_, number) => {
    const { name, files, ...expected } = changes[number % changes.length];
    const ref = commitOn(join(fleet.operator.mirror, "acme", name), "main", { ...files, "number.txt": String(number) });
    return { request: { contractVersion: "1.1", source: sources[name], base: "main", ref }, expected };
  });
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

  /** Submits a run or a proof under one key, and returns it once it has a verdict. */
  async function submitAndWatch(kind, order, path) {
    const key = randomUUID();
    const { status, body, text } = await ask((replica) => replica.submit(order, key, path));
    assert.ok([200, 202].includes(status), text);
    const { id } = body[kind];
    for (const end = Date.now() + 600_000; Date.now() < end; await sleep(200)) {
      const { body: now } = await ask((replica) => replica.get(`/api/${kind}s/${id}`));
      if (now.verdict) return now;
    }
    assert.fail(`${kind} ${id} did not end`);
  }

  const firstReceipts = new Map();
  async function verify(number) {
    const run = await submitAndWatch("run", number % 5 === 4 ? pythonRequest : request, "/api/verify");
    if (run.report) firstReceipts.set(run.id, (await ask((replica) => replica.get(`/api/receipts/${run.id}`))).body);
    return run;
  }

  async function prove(number) {
    const proof = await submitAndWatch("proof", orders[number].request, "/api/proofs");
    return { ...orders[number], proof, attestation: (await ask((replica) => replica.get(`/api/proofs/${proof.id}/attestation`))).text };
  }

  /** Stops a worker in the middle of a test script, a proof's or another's. Returns its index and the lease that it holds. */
  const freezeBusyWorker = (isOfProof) =>
    eventually(async () => {
      const index = turn++ % workers.length;
      const id = runInProgress(workers[index]);
      if (!id) return false;
      const leaseInTest = () => query("SELECT owner FROM runs WHERE id = :'id' AND stage = 'TEST' AND (inputs IS NOT NULL) = :isOfProof", { id, isOfProof });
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
    async function killWorker(round) {
      const { index } = await freezeBusyWorker(round % 2 === 0);
      workers[index].kill("SIGKILL");
      await workers[index].done;
      workers[index] = await fleet.worker(workers[index].machine);
    },
    async function pauseWorker(round) {
      const { index, lease } = await freezeBusyWorker(round % 2 === 1);
      const losses = () => eventsOf(workers[index], "lease_lost").length;
      const before = losses();
      await eventually(async () => (await query("SELECT count(*) FROM runs WHERE owner = :'lease'", { lease })) === "0", "the lease's end");
      workers[index].kill("SIGCONT");
      await eventually(() => losses() > before, "the paused worker to give up");
    },
    async function killReplica() {
      const index = turn % 2;
      await replicas[index].stop("SIGKILL");
      replicas[index] = await startReplica(replicas[index].machine);
    },
    async function restartPostgres() {
      await postgres.control(restarts++ % 2 === 0 ? "crash" : "stop");
      await postgres.control("start");
    },
  ];

  // Each fault meets its own share of the runs and proofs, as they are submitted and worked off.
  const faultCount = faults.length * Math.ceil(runCount / 40);
  const [runs, proofs] = [[], []];
  for (let index = 0; index < faultCount; index += 1) {
    const work = (count, start) => Promise.all(shareOf(count, index, faultCount).map((number, place) => sleep(100 * place).then(() => start(number))));
    const fault = sleep(250).then(() => faults[index % faults.length](Math.floor(index / faults.length)));
    const [verified, proved] = await Promise.all([work(runCount, verify), work(proofCount, prove), fault]);
    runs.push(...verified);
    proofs.push(...proved);
  }

  const ofOurRuns = "FROM runs WHERE inputs IS NULL AND caller <> ''";
  assert.equal(await query(`SELECT count(*), count(completed_at) ${ofOurRuns}`), `${runCount}|${runCount}`, "one ended run for each key");
  assert.equal(await query(`SELECT count(*) FROM receipts WHERE run_id IN (SELECT id ${ofOurRuns})`), String(firstReceipts.size));
  for (const run of runs) {
    if (run.status === "SYSTEM_ERROR") {
      assert.equal(run.systemError.code, "RUNNER_FAILURE");
      continue;
    }
    assert.equal(run.verdict, "PASS", JSON.stringify(run));
    for (const replica of replicas) assert.deepEqual(await checkedReceipt(replica, run.id), firstReceipts.get(run.id));
    const { text: log } = await replicas[0].get(`/api/runs/${run.id}/log`);
    const [lines, expected] = run.report.skill.name === "python" ? [/\b2 passed in\b/g, ["2 passed in"]] : [/^(one|two)$/gm, ["one", "two"]];
    assert.deepEqual(log.match(lines), expected, "the log is that of one whole attempt");
  }

  assert.equal(await query("SELECT count(*), count(attestation) FROM proofs"), `${proofCount}|${proofCount}`, "one ended proof for each key");
  for (const { request: order, expected, proof, attestation } of proofs) {
    const { verdict, proving, broken, disputed, flaky } = proof;
    assert.deepEqual({ verdict, proving, broken, disputed, flaky }, { proving: [], broken: [], disputed: [], flaky: [], ...expected }, JSON.stringify(proof));
    const { json: check } = await fleet.operator.json(["check", "-", "--commit", order.ref, "--base", proof.base.commit], { input: attestation });
    assert.deepEqual(check, { kind: "proof", valid: true, reason: null, verdict });
    for (const replica of replicas) assert.equal((await replica.get(`/api/proofs/${proof.id}/attestation`)).text, attestation);
    assert.equal(new Set(proof.runs.map(({ id }) => id)).size, proof.runs.length, "no run counts twice");
    for (const { id, receiptHash } of proof.runs) assert.equal((await checkedReceipt(replicas[0], id)).payloadHash, receiptHash);
  }
  await eventually(async () => (await query("SELECT count(*) FROM runs WHERE completed_at IS NULL")) === "0", "the last run of a proof");
  for (const { id, report } of [passed, failed]) assert.deepEqual((await fleet.operator.json(["show", id])).json.report, report, "the release's runs stay");

  const [retried, retriedOfProofs] = (await query("SELECT count(*), count(inputs) FROM runs WHERE retries_left = 0 AND caller <> ''")).split("|").map(Number);
  assert.ok(retried >= faultCount / 2 && retriedOfProofs >= faultCount / 4, "each killed or paused worker had a run");
  assert.ok(firstReceipts.size >= runCount - faultCount);
  context.diagnostic(`${runCount} runs, ${proofCount} proofs and ${faultCount} faults: ${retried} runs tried again (${retriedOfProofs} of proofs), ${firstReceipts.size} PASS, ${runCount - firstReceipts.size} interrupted twice`);
});
