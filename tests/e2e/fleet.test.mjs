import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { Fleet, checkedReceipt, eventsOf } from "./support/fleet.mjs";
import { Postgres, sql } from "./support/postgres.mjs";
import { Proofgate, eventually } from "./support/proofgate.mjs";
import { project, testedProject } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { Service, assertError, unknownCommit } from "./support/service.mjs";
import { sleeper } from "./support/sleeper.mjs";

const postgres = await Postgres.start();

test("a worker with no key runs what one replica took, and the other shows its log and receipt", async (context) => {
  const fleet = await Fleet.during(context, postgres);
  const [first, second, worker] = await Promise.all([fleet.replica(), fleet.replica(), fleet.worker()]);
  const run = async (name, files) => second.ended(await first.start(await first.requestFor(fleet.publish(name, files))));

  const passed = await run("good", project({ build: "env && printf 'a\\0b\\377 größer\\n'", test: "true" }));
  assert.equal(passed.verdict, "PASS");
  assert.deepEqual((await checkedReceipt(second, passed.id)).payload.report, passed.report);
  const { text: log } = await second.get(`/api/runs/${passed.id}/log`);
  assert.match(log, /PATH=[^]*größer/);
  assert.ok(!log.includes(fleet.role), "the sandbox does not see the database's URL");
  const [bundle, same] = await Promise.all([first, second].map((replica) => replica.get(`/api/receipts/${passed.id}/bundle`)));
  assert.deepEqual([bundle.status, bundle.bytes], [200, same.bytes]);

  const failed = await run("bad", testedProject({ passes: false }));
  assert.equal(failed.verdict, "FAIL");
  assert.deepEqual((await first.get(`/api/runs/${failed.id}/findings`)).body.tests, { passed: 0, failed: 1, skipped: 0 });
  assert.match((await fleet.operator.run(["export", failed.id, "--as", "junit"])).stdout, /name="adds".*<failure/);

  const slow = await first.start(await first.requestFor(fleet.publish("slow", project({ test: "echo begun && sleep 300" }))));
  await eventually(async () => /^begun$/m.test((await second.get(`/api/runs/${slow}/log`)).text), "the live log");
  worker.kill("SIGTERM");
  await eventually(() => eventsOf(worker, "draining").length > 0);
  await second.post(`/api/runs/${slow}/cancel`);
  assert.equal((await first.ended(slow)).report.reasonCode, "CANCELLED");
  assert.equal((await worker.done).code, 0);
  assert.deepEqual(readdirSync(worker.machine.home), ["cache"]);
});

test("a report is signed only if it fits its run", async (context) => {
  const fleet = await Fleet.during(context, postgres);
  const service = await fleet.replica();
  const url = fleet.publish("widget", testedProject());
  const { json: genuine } = await fleet.operator.json(["verify", url]);
  const observations = JSON.parse(await sql(fleet.urlFor(), "SELECT observations FROM proofgate.receipts"));
  const results = await sql(fleet.urlFor(), "SELECT content FROM proofgate.test_results");
  const request = await service.requestFor(url);

  async function handIn(textFor) {
    const id = await service.start(request);
    const statement = "SELECT proofgate.worker_report(run_id, secret, :'text') FROM proofgate.worker_claim('test', 60000)";
    assert.equal(await sql(fleet.urlFor(fleet.role), statement, { text: textFor(id) }), "1");
    return service.ended(id);
  }
  const changed = (change, lines = results) => (runId) =>
    `${JSON.stringify({ report: { ...genuine.report, runId, ...change }, observations })}\n${lines}\n`;
  const withTest = (change) => genuine.report.checks.map((check) => (check.id === "test" ? { ...check, ...change } : check));

  assert.equal((await checkedReceipt(service, (await handIn(changed({}))).id)).payload.report.verdict, "PASS");
  for (const [cause, textFor] of [
    [/another run/, changed({ runId: genuine.id })],
    [/another repository, commit/, changed({ resolvedCommitSha: "c".repeat(40) })],
    [/another repository, commit/, changed({ repositoryUrl: "https://github.com/acme/other" })],
    [/says PASS/, changed({ checks: withTest({ exitCode: 1 }) })],
    [/checks do not support/, changed({ verdict: "FAIL" })],
    [/test results are not those/, changed({}, results.replace("adds", "other"))],
    [/clock/, changed({ completedAt: "2020-01-01T00:00:00.000Z" })],
    [/refused/, () => "no JSON"],
  ]) {
    const run = await handIn(textFor);
    assert.deepEqual([run.status, run.verdict], ["SYSTEM_ERROR", "INCONCLUSIVE"], String(cause));
    assert.match(run.systemError.message, cause);
    assert.equal((await service.get(`/api/receipts/${run.id}`)).status, 404);
  }
});

test("a worker that was paused past its lease stops its sandbox, and reports nothing", async (context) => {
  const fleet = await Fleet.during(context, postgres, { config: "storage.lease_seconds = 3" });
  const [service, worker] = await Promise.all([fleet.replica(), fleet.worker()]);
  const { script, findSleeper } = sleeper();
  const id = await service.start(await service.requestFor(fleet.publish("slow", project({ test: script }))));
  await eventually(findSleeper, "the test script");
  worker.kill("SIGSTOP");
  await service.until(id, (run) => run.status !== "RUNNING");
  // Or the same worker would start it again.
  await service.post(`/api/runs/${id}/cancel`);
  assert.ok(findSleeper());
  worker.kill("SIGCONT");
  await eventually(() => eventsOf(worker, "lease_lost").length > 0);
  await eventually(() => !findSleeper(), "the sandbox's end");
  assert.equal((await service.get(`/api/receipts/${id}`)).status, 404);
  assert.equal((await service.ended(await service.start(unknownCommit()))).status, "COMPLETED");
});

test("SIGTERM to the test script too, as when a host shuts down, is no FAIL", async (context) => {
  const fleet = await Fleet.during(context, postgres, { config: "storage.lease_seconds = 3" });
  const service = await fleet.replica();
  const startServer = async () => (await Service.during(context, fleet.copyKeysTo(fleet.machine()))).child;
  const { script, findSleeper } = sleeper();
  const id = await service.start(await service.requestFor(fleet.publish("slow", project({ test: script }))));
  for (const start of [startServer, () => fleet.worker()]) {
    const child = await start();
    await eventually(findSleeper, "the test script");
    for (const pid of [findSleeper(), child.pid]) process.kill(pid, "SIGTERM");
    assert.equal((await child.done).code, 0);
    assert.equal((await service.until(id, (run) => run.status !== "RUNNING")).body.status, "QUEUED");
  }
  await service.post(`/api/runs/${id}/cancel`);
  await fleet.worker();
  const own = await service.start(await service.requestFor(fleet.publish("own", project({ test: "kill $$" }))));
  assert.equal((await service.ended(own)).verdict, "FAIL");
});

test("tokens take turns", async (context) => {
  const fleet = await Fleet.during(context, postgres);
  const service = await fleet.replica();
  const ids = {};
  for (const [name, count] of Object.entries({ greedy: 4, modest: 2 })) {
    const client = service.as((await fleet.operate("tokens", "add", name)).token);
    for (let index = 0; index < count; index += 1) ids[await client.start(unknownCommit())] = name;
  }
  const worker = await fleet.worker();
  await eventually(() => eventsOf(worker, "run_started").length === 6);
  const order = eventsOf(worker, "run_started").map(({ runId }) => ids[runId]);
  assert.deepEqual(order, ["greedy", "modest", "greedy", "modest", "greedy", "greedy"]);
});

test("a wrong database or role is refused with the next step, and without its password", async (context) => {
  const fleet = await Fleet.during(context, postgres);
  const withUrl = (url) => new Proofgate({ env: { PROOFGATE_DATABASE: url } });
  for (const [proofgate, args, code, message] of [
    [new Proofgate(), ["worker"], 2, /needs PROOFGATE_DATABASE/],
    [new Proofgate(), ["database", "import"], 2, /needs PROOFGATE_DATABASE/],
    [withUrl("ada:hunter2"), ["runs"], 2, /must look like postgresql:/],
    [withUrl(`postgresql://ada:hunter2@/gate?host=${scratchFolder()}`), ["runs"], 3, /check that PostgreSQL runs/],
    [fleet.machine(await postgres.addRole()), ["worker"], 2, /proofgate database allow-worker test_/],
    [fleet.machine(fleet.role), ["runs"], 3, /permission denied.*role that owns/],
    [fleet.operator, ["database", "allow-worker", "postgres"], 2, /a worker must not/],
  ]) {
    const result = await proofgate.run(args);
    assert.match(result.stderr, message);
    assert.equal(result.code, code, result.stderr);
    assert.doesNotMatch(result.stderr, /hunter2/);
  }
});

test("libpq is loaded only for PostgreSQL", async (context) => {
  const fleet = await Fleet.during(context, postgres);
  const services = [await Service.start(new Proofgate()), await fleet.replica()];
  context.after(() => services[0].stop());
  assert.deepEqual(services.map(({ child }) => readFileSync(`/proc/${child.pid}/maps`, "utf8").includes("libpq")), [false, true]);
});

test("while PostgreSQL is away a replica answers 503, and a run in progress goes on", async (context) => {
  const fleet = await Fleet.during(context, postgres, { config: "storage.lease_seconds = 120" });
  const [service, worker] = await Promise.all([fleet.replica(), fleet.worker()]);
  const id = await service.start(await service.requestFor(fleet.publish("widget", project({ test: "sleep 1 && echo unbroken" }))));
  await service.until(id, (run) => run.activeStage === "TEST" || run.verdict);
  await postgres.control("stop");
  assertError(await service.submit(unknownCommit(), "key"), 503, "INTERNAL_ERROR");
  assert.equal((await service.get("/health/ready")).status, 503);
  assert.equal((await service.get("/health/live")).status, 200);
  await postgres.control("start");
  assert.equal((await service.ended(id)).verdict, "PASS");
  assert.equal((await service.get(`/api/runs/${id}/log`)).text.match(/^unbroken$/gm).length, 1);
  assert.equal(eventsOf(worker, "run_started").length, 1);
  assert.equal((await service.submit(unknownCommit(), "key")).status, 202);
});
