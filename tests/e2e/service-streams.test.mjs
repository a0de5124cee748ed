import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { openReader, restOf, runWithLog } from "./support/long-log.mjs";
import { Proofgate, eventually } from "./support/proofgate.mjs";
import { project, repository } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { Service, assertError, parseEvents } from "./support/service.mjs";

const lines = 80_000;
const proofgate = new Proofgate();
let stranger, ann, run, wholeLog;
before(async () => {
  const token = await proofgate.addToken("ann");
  stranger = await Service.start(proofgate);
  ann = stranger.as(token);
  run = await runWithLog(ann, proofgate, { lines });
  wholeLog = (await stranger.get(`/api/runs/${run.id}/log`)).text;
});
after(() => stranger.stop());

test("a long log arrives whole and in order, as text, as events and on the command line", async () => {
  const numbers = [...wholeLog.matchAll(/^line (\d+) \.+$/gm)].map((match) => Number(match[1]));
  assert.deepEqual(numbers, [...Array(lines).keys()]);
  const records = parseEvents((await stranger.get(`/api/runs/${run.id}/events`)).text).filter(({ event }) => event === "log");
  assert.ok(records.map(({ data }) => data.content).join("") === wholeLog);
  assert.ok(records.every(({ data }) => data.content.length < 33_000 && data.content.endsWith("\n")));
  assert.ok((await proofgate.run(["logs", run.id])).stdout === wholeLog);
});

test("a proxy that speaks HTTP/1.0 gets no chunks, and may close its side after asking", async () => {
  const answer = await stranger.raw(`GET /api/runs/${run.id}/log HTTP/1.0\r\nHost: localhost\r\n\r\n`);
  const headEnd = answer.indexOf("\r\n\r\n");
  assert.doesNotMatch(answer.slice(0, headEnd), /chunked/);
  assert.ok(Buffer.from(answer.slice(headEnd + 4), "latin1").toString() === wholeLog);
});

test("the bundle of a long log holds its end, states its length, and is valid", async () => {
  const { bytes, headers, text } = await stranger.get(`/api/receipts/${run.id}/bundle`);
  assert.equal(Number(headers.get("content-length")), bytes.length);
  assert.ok(bytes.length > 400_000 && text.includes(`line ${lines - 1} `) && !text.includes("line 0 "));
  assert.equal((await stranger.post("/api/evidence-bundles/verify", bytes)).body.valid, true);
  const exported = join(scratchFolder("bundle"), "bundle.zip");
  writeFileSync(exported, bytes);
  assert.equal((await proofgate.run(["check", exported])).code, 0);
});

test("revoking a token ends its streams, and no one else's", async () => {
  const bob = stranger.as(await proofgate.addToken("bob"));
  repository(project({ test: "echo begun; sleep 600" }), join(proofgate.mirror, "acme/slow"));
  const live = await bob.start(await bob.requestFor("https://github.com/acme/slow"));
  await eventually(async () => (await bob.get(`/api/runs/${live}/log`)).text.includes("\nbegun"));
  const paths = [`/api/runs/${live}/events`, `/api/runs/${run.id}/events`, `/api/runs/${run.id}/log`];
  const [liveEvents, events, log] = await Promise.all(paths.map((path) => openReader(bob, path)));
  const other = await openReader(ann, `/api/runs/${run.id}/log`);

  assert.equal((await proofgate.run(["tokens", "revoke", "bob"])).code, 0);
  for (const stream of [liveEvents, events]) assert.doesNotMatch((await restOf(stream)).toString(), /^event: end$/m);
  assert.ok((await restOf(log)).length < wholeLog.length);
  assert.equal(log.complete, false, "a client can tell that the download broke off");
  assertError(await bob.get(paths[0]), 401, "INVALID_REQUEST", "TOKEN_INVALID");
  assert.ok((await restOf(other)).toString() === wholeLog && other.complete);

  await stranger.as(await proofgate.addToken("root", "--operator")).post(`/api/runs/${live}/cancel`);
});
