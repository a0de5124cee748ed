import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Fleet, checkedReceipt } from "./support/fleet.mjs";
import { Session } from "./support/gate.mjs";
import { Postgres, output } from "./support/postgres.mjs";
import { Proofgate, eventually } from "./support/proofgate.mjs";
import { testedProject } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { Service, unknownCommit } from "./support/service.mjs";

const postgres = await Postgres.start();
const question = { mandate: "List the files", proposed_action: "ls", reasoning: "The user asked for it" };

const newReceipt = async (service) => checkedReceipt(service, (await service.ended(await service.start(unknownCommit()))).id);
const isValid = async (service, receipt) => (await service.post("/api/receipts/verify", receipt)).body.valid;
const isReady = async (service) => (await service.get("/health/ready")).status === 200;

/** The bytes of all that a client can fetch of these runs, and of the decisions. */
async function holdings(service, ids) {
  const paths = ids.flatMap((id) => [`runs/${id}`, `runs/${id}/log`, `runs/${id}/findings`, `receipts/${id}`, `receipts/${id}/bundle`]);
  const answers = await Promise.all([...paths, "decisions"].map((path) => service.get(`/api/${path}`)));
  for (const { status, text } of answers) assert.equal(status, 200, text);
  return answers.map(({ bytes }) => bytes);
}

test("a SQLite installation is backed up, restored and moved to PostgreSQL, with all its evidence", async (context) => {
  const fleet = await Fleet.during(context, postgres);
  const old = new Proofgate({ env: { PROOFGATE_GIT_MIRROR: fleet.operator.mirror } });
  const token = await old.addToken("ci");
  const serveSqlite = async (proofgate, args) => (await Service.during(context, proofgate, args)).as(token);
  const first = await serveSqlite(old);
  const request = await first.requestFor(fleet.publish("widget", testedProject()), { public: true });
  const ids = [(await first.ended((await first.submit(request, "key")).body.run.id)).id];
  await old.run(["keys", "rotate"]);
  ids.push((await newReceipt(first)).payload.report.runId);
  assert.equal((await first.post("/api/decisions", question)).status, 200);
  const before = await holdings(first, ids);

  const backup = scratchFolder("backup");
  await output("sqlite3", join(old.home, "proofgate.db"), `.backup ${backup}/proofgate.db`);
  cpSync(join(old.home, "keys"), join(backup, "keys"), { recursive: true });
  await first.stop();
  const restored = await serveSqlite(new Proofgate({ home: backup }), ["--workers", "0"]);
  assert.deepEqual(await holdings(restored, ids), before);
  const waiting = await restored.start(request);
  await restored.stop("SIGTERM");

  fleet.operator = new Proofgate({ home: backup, env: { ...fleet.operator.env, PROOFGATE_HOME: backup } });
  const { rows } = await fleet.operate("database", "import");
  assert.deepEqual([rows.runs, rows.receipts, rows.decisions, rows.tokens], [3, 2, 1, 1]);
  const moved = (await fleet.replica()).as(token);
  assert.deepEqual(await holdings(moved, ids), before);
  for (const id of ids) await checkedReceipt(moved, id);
  assert.equal((await moved.submit(request, "key")).body.run.id, ids[0]);
  await fleet.worker();
  assert.equal((await moved.ended(waiting)).verdict, "PASS");

  const again = await fleet.operator.run(["database", "import"]);
  assert.deepEqual([again.code, /nothing was copied/.test(again.stderr)], [2, true]);
});

test("a dump of PostgreSQL restores to the same evidence, and its workers go on", async (context) => {
  const fleet = await Fleet.during(context, postgres);
  const [service, worker] = await Promise.all([fleet.replica(), fleet.worker()]);
  const ids = [(await newReceipt(service)).payload.report.runId];
  await service.post("/api/decisions", question);
  worker.kill("SIGTERM");
  await worker.done;
  const waiting = await service.start(unknownCommit());
  const before = await holdings(service, ids);

  const dump = join(scratchFolder(), "proofgate.dump");
  await output("pg_dump", "--format=custom", "--file", dump, fleet.urlFor());
  fleet.urlFor = await postgres.addDatabase();
  await output("pg_restore", "--no-owner", "--single-transaction", "--dbname", fleet.urlFor(), dump);
  assert.equal((await fleet.machine().run(["database", "allow-worker", fleet.role])).code, 0);

  const [restored, successor] = await Promise.all([fleet.replica(), fleet.worker()]);
  assert.deepEqual(await holdings(restored, ids), before);
  assert.equal((await restored.ended(waiting)).status, "COMPLETED");
  await newReceipt(restored);
  assert.doesNotMatch(successor.printed.stderr, /"error"/);
});

test("all replicas follow a rotation, a withdrawal and the loss of a key", async (context) => {
  const fleet = await Fleet.during(context, postgres);
  const [first, second] = await Promise.all([fleet.replica(fleet.operator), fleet.replica(), fleet.worker()]);
  const old = await newReceipt(second);

  const { keyId } = await fleet.operate("keys", "rotate");
  await eventually(async () => !(await isReady(second)), "the replica without the new key to step back");
  assert.equal((await newReceipt(second)).keyId, keyId);
  cpSync(join(fleet.operator.home, `keys/${keyId}.key`), join(second.machine.home, `keys/${keyId}.key`));
  assert.ok(await isReady(second));
  await second.post("/api/decisions", question);
  assert.equal((await second.get("/api/decisions")).body.decisions[0].receipt.keyId, keyId);
  assert.ok(await isValid(second, old));

  assert.equal((await fleet.operator.run(["database", "withdraw-key", keyId])).code, 2);
  await fleet.operate("database", "withdraw-key", old.keyId);
  for (const replica of [first, second]) await eventually(async () => !(await isValid(replica, old)), "the withdrawal");

  const last = await newReceipt(first);
  await Promise.all([first.stop(), second.stop()]);
  rmSync(join(fleet.operator.home, "keys"), { recursive: true });
  const refused = await fleet.operator.run(["serve", "--listen", "127.0.0.1:0"]);
  assert.match(refused.stderr, new RegExp(`${keyId}.*database use-key`));
  const fresh = await fleet.operate("database", "use-key");
  const third = await fleet.replica();
  assert.equal((await newReceipt(third)).keyId, fresh.keyId);
  assert.ok(await isValid(third, last));
});

test("a receipt whose key was withdrawn ships nothing, and is not valid on the replica's machine", async (context) => {
  const fleet = await Fleet.during(context, postgres);
  const [replica] = await Promise.all([fleet.replica(fleet.operator), fleet.worker()]);
  const request = await replica.requestFor(fleet.publish("widget", testedProject()));
  const { id } = await replica.ended((await replica.submit(request, "key")).body.run.id);
  const { keyId } = await checkedReceipt(replica, id);
  const input = JSON.stringify((await replica.get(`/api/receipts/${id}`)).body);
  const faults = async () => {
    const session = new Session(fleet.operator);
    const { result } = await session.request("tools/call", { name: "verify_receipt", arguments: { id } });
    await session.close();
    return [(await fleet.operator.json(["check", "-"], { input })).json.reason, result.structuredContent.reason];
  };
  assert.deepEqual(await faults(), [null, null]);
  const deployment = `Deploy commit ${request.resolvedCommitSha} to staging`;
  const decide = async () => (await replica.post("/api/decisions", { ...question, mandate: deployment, proposed_action: deployment })).body;
  assert.equal((await decide()).execute, true);

  await fleet.operate("keys", "rotate");
  await fleet.operate("database", "withdraw-key", keyId);
  const refused = await decide();
  assert.equal(refused.execute, false);
  assert.match(refused.objections[0], /no PASS receipt from a trusted key/);
  assert.deepEqual(await faults(), ["UNKNOWN_KEY", "UNKNOWN_KEY"]);
});
