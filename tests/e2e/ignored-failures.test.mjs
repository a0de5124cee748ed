// Release 0.1.0 signed PASS beside a failed test. In released/ignored-failure are the databases, the public key and
// the exports that its binary wrote for one such run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Agent, installation } from "./support/agent.mjs";
import { gate } from "./support/gate.mjs";
import { ignoredFailure } from "./support/ignored-failure.mjs";
import { Postgres, sql } from "./support/postgres.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { scratchFolder } from "./support/scratch.mjs";

const released = (name) => join(import.meta.dirname, "released/ignored-failure", name);
const { receipt: stored } = JSON.parse(atob(JSON.parse(readFileSync(released("attestation.json"))).payload)).predicate.proofgate;
const key = `${stored.keyId}=${released("key.pem")}`;
const folder = scratchFolder("project");
const commit = ignoredFailure(folder);

async function withReleasedSqlite(proofgate) {
  execFileSync("sqlite3", [join(proofgate.home, "proofgate.db")], { input: readFileSync(released("sqlite.sql")) });
  assert.equal((await proofgate.run(["keys", "trust", key])).code, 0);
  return proofgate;
}

async function withReleasedPostgres() {
  const url = (await (await Postgres.start()).addDatabase())();
  await sql(url, readFileSync(released("postgres.sql"), "utf8"));
  return new Proofgate({ env: { PROOFGATE_DATABASE: url } });
}

for (const [name, open] of Object.entries({ SQLite: () => withReleasedSqlite(new Proofgate()), PostgreSQL: withReleasedPostgres })) {
  test(`the released ${name} database opens whole, and takes results`, async () => {
    const proofgate = await open();
    const { json: old } = await proofgate.json(["show", stored.id]);
    assert.deepEqual([old.verdict, old.tests, old.testsSource], ["PASS", { passed: 1, failed: 1, skipped: 0 }, null]);
    assert.match((await proofgate.run(["show", stored.id])).stdout, /tests failed, so this PASS counts for nothing/);
    assert.match((await proofgate.run(["logs", stored.id])).stdout, /not ok 1 - carries/);
    const run = await proofgate.verify(folder, "INCONCLUSIVE");
    assert.match((await proofgate.run(["export", run.id, "--as", "junit"])).stdout, /name="sum &#62; carries"/);
  });
}

test("its exports stay genuine, and no longer vouch for the commit", async () => {
  const proofgate = new Proofgate();
  for (const file of ["bundle.zip", "attestation.json"]) {
    const check = (...more) => proofgate.json(["check", released(file), "--key", key, ...more]);
    assert.equal((await check()).json.valid, true, file);
    const { code, json } = await check("--commit", commit);
    assert.deepEqual([code === 0, json.reason], [false, "FAILED_TESTS_IGNORED"]);
  }
});

test("it ships nothing unasked", async () => {
  const agent = await new Agent(await withReleasedSqlite(installation()), folder).hears("Publish the package.");
  await agent.expect("npm publish", "deny", /failed verification/);
});

test("it proves no claim", async () => {
  const answer = await (await withReleasedSqlite(gate())).tool("verify_claim", { claim: `All tests pass at commit ${commit}` });
  assert.equal(answer.execute, false);
  assert.match(answer.text, new RegExp(stored.id));
});
