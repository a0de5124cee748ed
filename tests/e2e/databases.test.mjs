// PostgreSQL and Redis on the sandbox's loopback.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import test from "node:test";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { commit, project, repository } from "./support/repository.mjs";
import { without } from "./support/without.mjs";

const proofgate = new Proofgate();
const recipe = (keys) => ({
  ".proofgate.toml": `[[projects]]\npath = "."\n${Object.entries(keys).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("")}`,
});

const build = `psql -c 'CREATE TABLE notes AS SELECT 42' && redis-cli -u "$REDIS_URL" set note 43`;
const reads = `test "$(psql "$DATABASE_URL" -Atc 'TABLE notes') $(redis-cli -h localhost get note)" = "42 43"`;

test("what the build stores is there for the tests, and for no later run", async () => {
  const leaves = `psql -c "COPY (SELECT) TO PROGRAM 'flock /tmp/held sleep 600 >/dev/null 2>&1 &'" && until ! flock -n /tmp/held true; do :; done`;
  const keys = { services: ["PostgreSQL", "redis"], build: `${build} && ${leaves}`, test: `${reads} && flock -n /tmp/held true` };
  const folder = repository(recipe(keys));
  const first = await proofgate.verify(folder, "PASS");
  assert.match(checkOf(first, "sandbox").summary, /with PostgreSQL \d+\.\d+, Redis \d+\.\d+/);

  commit(folder, recipe({ ...keys, services: ["postgresql"] }));
  const second = await proofgate.verify(folder, "FAIL");
  assert.match(checkOf(second, "build").summary, /SELECT 1/);
  const signed = ({ report }) => [report.runtimeImageDigest, report.artifacts.find(({ id }) => id === "recipe").sha256];
  for (const at of [0, 1]) assert.notEqual(signed(first)[at], signed(second)[at]);
});

test("a JavaScript project keeps its own scripts", async () => {
  const connects = `node -e 'net.connect(new URL(process.env.REDIS_URL).port, "localhost").end("PING\\r\\n").pipe(process.stdout)' | grep PONG`;
  const run = await proofgate.verify(repository(project({ test: connects }, recipe({ services: ["redis"] }))), "PASS");
  assert.equal(run.report.contractVersion, "1.1");
});

test("a FAIL for want of a service says which entry would help, or that there is none", async () => {
  const mongo = `python3 -c 'import asyncio; asyncio.run(asyncio.open_connection("127.0.0.1", 27017))'`;
  const run = await proofgate.verify(repository(recipe({ test: `psql -h localhost; redis-cli ping; ${mongo}` })), "FAIL");
  assert.deepEqual(run.findings, ["SERVICE_MISSING", "SERVICE_UNSUPPORTED"]);
  assert.match((await proofgate.run(["show", run.id])).stdout, /services = \["postgresql", "redis"\][^]*does not offer \(MongoDB\)/);
});

test("one that is not installed is INCONCLUSIVE, and doctor knows", async () => {
  const bare = new Proofgate({ home: proofgate.home, command: without("/usr/bin/redis-server") });
  const run = await bare.verify(repository(recipe({ services: ["redis"], test: "true" })), "INCONCLUSIVE");
  assert.equal(run.report.reasonCode, "RUNTIME_UNAVAILABLE");
  assert.match(checkOf(run, "sandbox").summary, /apt-get install redis-server/);
  const { stdout } = await bare.run(["doctor"]);
  assert.match(stdout, /postgresql +PostgreSQL \d+[^]*redis +none.*apt-get install redis-server/);
  assert.match(stdout, existsSync("/usr/bin/chromium") ? /browser +\/usr\/bin\/chromium/ : /browser +none/);
});

test("an unknown name is refused with its line", async () => {
  const { json } = await proofgate.json(["inspect", repository(recipe({ test: "true", services: ["mysql"] }))]);
  assert.match(json.message, /4.*"mysql", and there are only "postgresql" and "redis"/);
});
