import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomInt, randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Proofgate, binary, eventually } from "./support/proofgate.mjs";
import { project, repository } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";
import { Service, assertError, unknownCommit } from "./support/service.mjs";
import { assertSigned } from "./support/signatures.mjs";

const widget = "https://github.com/acme/widget";
const isRunning = (run) => run.status === "RUNNING";

function withWidget(script, options) {
  const proofgate = new Proofgate(options);
  repository(project({ test: script }), join(proofgate.mirror, "acme/widget"));
  return proofgate;
}

async function allRuns(service) {
  const runs = [];
  for (let cursor = ""; cursor !== null; ) {
    const { body } = await service.get(`/api/runs?limit=100${cursor && `&cursor=${cursor}`}`);
    runs.push(...body.runs);
    cursor = body.nextCursor;
  }
  return runs;
}

function assertSound(home) {
  const script = "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute('PRAGMA integrity_check'))";
  assert.equal(execFileSync("python3", ["-c", script, join(home, "proofgate.db")], { encoding: "utf8" }), "('ok',)\n");
}

/** A request for the right skill, so that its run gets as far as the git host. */
async function requestThatFetches() {
  const { json } = await new Proofgate().json(["inspect", repository(project({ test: "true" }))]);
  const request = unknownCommit();
  return { ...request, skill: { ...request.skill, hash: json.inspection.selectedSkillHash } };
}

test("50 kills under submissions lose no run, and give none a second receipt", async (context) => {
  const proofgate = withWidget("true");
  const args = ["--workers", "2"];
  let service = await Service.start(proofgate, args);
  const real = await service.requestFor(widget);
  await service.ended(await service.start(real));
  const accepted = new Map();
  const unanswered = new Map();
  const receipts = new Map();

  async function submit(key, request) {
    unanswered.set(key, request);
    const { status, body, text } = await service.submit(request, key);
    assert.ok([200, 202, 429].includes(status), text);
    unanswered.delete(key);
    if (status !== 429) accepted.set(key, body.run.id);
  }
  async function noteReceipt(id) {
    const { status, text } = await service.get(`/api/receipts/${id}`);
    if (status === 200) assert.equal(text, receipts.get(id) ?? text, `run ${id} has a second receipt`);
    if (status === 200) receipts.set(id, text);
    else assert.ok(!receipts.has(id), `run ${id} lost its receipt`);
  }
  async function keepBusy() {
    try {
      for (;;) {
        await submit(randomUUID(), randomInt(8) === 0 ? real : unknownCommit());
        for (const id of [...accepted.values()].slice(-8, -5)) await noteReceipt(id);
      }
    } catch (error) {
      if (error instanceof assert.AssertionError) throw error;
    }
  }

  for (let kill = 0; kill < 50; kill += 1) {
    await Promise.all([keepBusy(), keepBusy(), sleep(randomInt(5, 250)).then(() => service.stop("SIGKILL"))]);
    service = await Service.start(proofgate, args);
    for (const [key, request] of [...unanswered]) await submit(key, request);
  }
  context.after(() => service.stop());

  const pem = (await proofgate.run(["keys", "export"])).stdout;
  for (const id of accepted.values()) {
    const run = await service.ended(id);
    await noteReceipt(id);
    assert.equal(receipts.has(id), run.status === "COMPLETED", JSON.stringify(run));
    if (run.status === "SYSTEM_ERROR") continue;
    assert.equal(run.report.reasonCode, run.report.repositoryUrl === widget ? null : "SKILL_HASH_MISMATCH", JSON.stringify(run));
    const receipt = JSON.parse(receipts.get(id));
    assertSigned(receipt.payload, receipt.payloadHash, receipt.signature, pem);
  }
  assert.ok(receipts.size > 50);
  assert.equal((await allRuns(service)).length, accepted.size + 1, "one run for each key");
  assertSound(proofgate.home);
  context.diagnostic(`${accepted.size} runs accepted, ${receipts.size} with a receipt, the rest interrupted twice`);
});

test("an interrupted run is tried once more, and the waiting ones go on", async (context) => {
  const proofgate = new Proofgate({ env: { PROOFGATE_GIT_MIRROR: (await listen(() => {})).url } });
  let service = await Service.during(context, proofgate);
  const [stuck, waiting] = [await service.start(await requestThatFetches()), await service.start(unknownCommit())];
  for (let attempt = 0; attempt < 2; attempt += 1) {
    await service.until(stuck, isRunning);
    assert.equal((await service.get(`/api/runs/${waiting}`)).body.queuePosition, 1);
    await service.stop("SIGKILL");
    service = await Service.during(context, proofgate);
  }
  assert.equal((await service.ended(stuck)).systemError.code, "RUNNER_FAILURE");
  assert.equal((await service.ended(waiting)).status, "COMPLETED");
});

test("one key makes one run across two servers, and a full queue still replays", async (context) => {
  const proofgate = new Proofgate();
  const servers = [await Service.during(context, proofgate, ["--workers", "0"]), await Service.during(context, proofgate, ["--workers", "0"])];
  const answers = await Promise.all(Array.from({ length: 40 }, (_, index) => servers[index % 2].submit(unknownCommit(), "same")));
  assert.equal(answers.filter(({ status }) => status === 202).length, 1);
  assert.equal(new Set(answers.map(({ body }) => body.run.id)).size, 1);

  const [service] = servers;
  for (let count = 0; count < 3; count += 1) await service.start(unknownCommit());
  assertError(await service.submit(unknownCommit(), "pair", "/api/reproducibility"), 429, "RUN_QUEUE_FULL");
  const last = await service.start(unknownCommit());
  assertError(await service.submit(unknownCommit(), "late"), 429, "RUN_QUEUE_FULL");
  assert.equal((await service.submit(unknownCommit(), "same")).status, 200);
  await service.post(`/api/runs/${last}/cancel`);
  assert.equal((await service.submit(unknownCommit(), "late")).body.run.queuePosition, 5);
});

test("SIGTERM lets the run in progress end and keeps the waiting one; logs expire and receipts do not", async (context) => {
  const proofgate = withWidget("sleep 1");
  const first = await Service.during(context, proofgate);
  const request = await first.requestFor(widget, { public: true });
  const [running, waiting] = [await first.start(request), await first.start(request)];
  await first.until(running, (run) => run.activeStage === "TEST");
  const stopped = first.stop("SIGTERM");
  await eventually(async () => (await first.get("/health/ready")).status === 503);
  assert.equal((await stopped).code, 0);

  const second = await Service.during(context, proofgate, ["--workers", "0"]);
  assert.equal((await second.get(`/api/runs/${running}`)).body.verdict, "PASS");
  assert.equal((await second.get(`/api/runs/${waiting}`)).body.status, "QUEUED");
  assert.match((await second.get(`/api/runs/${running}/log`)).text, /sleep 1/);

  const later = await Service.during(context, new Proofgate({ home: proofgate.home, config: "storage.log_days = 0" }), ["--workers", "0"]);
  await eventually(async () => (await later.get(`/api/runs/${running}/log`)).text === "");
  const { bytes } = await later.get(`/api/receipts/${running}/bundle`);
  assert.ok(bytes.includes("RAW_LOG_EXPIRED"));
  assert.equal((await later.post("/api/evidence-bundles/verify", bytes)).body.valid, true);
});

test("a full disk is a clear error, and the service goes on when there is room again", async (context) => {
  const held = [];
  const host = await listen((request, response) => held.push(response));
  const home = scratchFolder("small");
  const onSmallDisk = ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs -o size=4m tmpfs "$PROOFGATE_HOME" && exec "$@"', "sh", binary];
  const service = await Service.during(context, new Proofgate({ home, command: onSmallDisk, env: { PROOFGATE_GIT_MIRROR: host.url } }));
  const before = await service.ended(await service.start(unknownCommit()));
  const caught = await service.start(await requestThatFetches());
  await eventually(() => held.length > 0);

  const disk = `/proc/${service.child.pid}/root${home}`;
  assert.throws(() => writeFileSync(join(disk, "filler"), Buffer.alloc(4 << 20)), { code: "ENOSPC" });
  const refused = await service.submit(unknownCommit(), "k");
  assertError(refused, 500, "INTERNAL_ERROR");
  assert.match(refused.body.error.message, /full.*free some disk space/);
  assert.equal((await service.get(before.links.receipt)).status, 200);
  held[0].writeHead(500).end();
  await eventually(() => service.child.printed.stderr.includes("queue_failed"));

  rmSync(join(disk, "filler"));
  assert.equal((await service.ended(caught)).systemError.code, "RECEIPT_ISSUANCE_FAILED");
  const retried = await service.submit(unknownCommit(), "k");
  assert.equal(retried.status, 202);
  await service.ended(retried.body.run.id);
  const copy = scratchFolder();
  execFileSync("cp", [join(disk, "proofgate.db"), join(disk, "proofgate.db-wal"), copy]);
  assertSound(copy);
});
