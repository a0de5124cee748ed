import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Proofgate, eventually } from "./support/proofgate.mjs";
import { listen } from "./support/server.mjs";
import { Service, assertError, mainBranch, unknownCommit } from "./support/service.mjs";

const serve = (context, { args, proofgate, ...options } = {}) => Service.during(context, proofgate ?? new Proofgate(options), args);

const statuses = (text) => [...text.matchAll(/HTTP\/1\.1 (\d+)/g)].map((match) => Number(match[1]));
const head = (line, ...fields) => [`${line} HTTP/1.1`, ...fields, "", ""].join("\r\n");
const local = "Host: localhost";
const question = { mandate: "List the files.", proposed_action: "ls", reasoning: "Asked to." };

test("a web page cannot drive the server", async (context) => {
  const service = await serve(context);
  const status = async (...fields) => statuses(await service.raw(head("GET /api/runs", ...fields)))[0];
  for (const host of ["localhost:1", "LOCALHOST", "127.0.0.1:80", "[::1]:9"]) assert.equal(await status(`Host: ${host}`), 200, host);
  for (const host of ["pages.invalid", "localhost.pages.invalid", "127.0.0.1.pages.invalid"]) assert.equal(await status(`Host: ${host}`), 403, host);
  assert.equal(await status(), 400);
  assert.equal(await status(local, "Host: pages.invalid"), 400);
  assert.equal(await status(local, "Origin: http://localhost"), 200);
  for (const origin of ["http://pages.invalid", "null", "http://localhost:3000", ""]) assert.equal(await status(local, `Origin: ${origin}`), 403, origin);

  const posted = await service.post("/a2mcp/verify_repository", { ...unknownCommit(), idempotencyKey: "k" }, { origin: "http://pages.invalid" });
  assertError(posted, 403, "INVALID_REQUEST", "ORIGIN_NOT_ALLOWED");
  assert.deepEqual((await service.get("/api/runs")).body.runs, []);
});

test("serve says what to do about an open address, a taken port and bad options", async (context) => {
  const taken = new URL((await serve(context)).url).host;
  for (const [args, config, code, advice] of [
    [["--listen", "0.0.0.0:0"], "", 2, /tokens add NAME.*--public/],
    [["--listen", "127.0.0.1:0"], "server.url = 'https://verify.invalid'", 2, /tokens add NAME/],
    [["--listen", "127.0.0.1:0"], "server.url = 'verify.invalid/api'", 2, /config\.toml.*no path/],
    [["--listen", "8787"], "", 2, /HOST:PORT/],
    [["--listen", "127.0.0.1:0", "--queue", "0"], "", 2, /--queue takes/],
    [["--listen", taken], "", 3, /in use.*--listen/],
  ]) {
    const result = await new Proofgate({ config }).run(["serve", ...args]);
    assert.equal(result.code, code, result.stderr);
    assert.match(result.stderr, advice);
  }
});

test("with tokens, runs, keys and decisions are each token's own", async (context) => {
  const proofgate = new Proofgate();
  const stranger = await serve(context, { proofgate });
  const fromBefore = await stranger.start(unknownCommit());
  const [ann, bob, operator] = [await proofgate.addToken("ann"), await proofgate.addToken("bob"), await proofgate.addToken("root", "--operator")].map((token) => stranger.as(token));
  assertError(await stranger.submit(unknownCommit()), 401, "INVALID_REQUEST", "TOKEN_REQUIRED");
  assertError(await stranger.as("guess").get("/api/runs"), 401, "INVALID_REQUEST", "TOKEN_INVALID");
  assert.equal((await stranger.get("/health/ready")).status, 200);

  const { id: secret } = (await ann.submit(unknownCommit(), "k")).body.run;
  const { id: open } = (await bob.submit({ ...unknownCommit(), public: true }, "k")).body.run;
  const job = (await ann.submit(unknownCommit(), "k", "/api/reproducibility")).body.reproducibility;
  await Promise.all([ann.ended(secret), stranger.ended(open)]);
  const hash = (await ann.get(`/api/receipts/${secret}`)).body.payloadHash;
  const routes = ["", "/events", "/log", "/findings"].map((tail) => `/api/runs/${secret}${tail}`);
  routes.push(`/api/receipts/${secret}`, `/api/receipts/${secret}/bundle`, `/api/comparisons/${open}/${hash}`, job.links.self, `${job.links.self}/files`);
  for (const path of routes) {
    const seen = await Promise.all([ann, operator, bob, stranger].map(async (client) => (await client.get(path)).status));
    assert.deepEqual(seen, [200, 200, 404, 404], path);
  }
  assertError(await bob.get(`/api/runs/${fromBefore}`), 404, "RUN_NOT_FOUND");
  assertError(await ann.post(`/api/runs/${open}/cancel`), 403, "INVALID_REQUEST", "NOT_ALLOWED");
  assert.deepEqual((await bob.get("/api/runs")).body.runs.map((run) => run.id), [open]);
  assert.equal((await operator.get("/api/runs")).body.runs.length, 5);

  await ann.post("/api/decisions", question);
  const [{ id }] = (await ann.get("/api/decisions")).body.decisions;
  assert.deepEqual((await bob.get("/api/decisions")).body.decisions, []);
  assert.deepEqual(await Promise.all([ann, operator, bob].map(async (client) => (await client.get(`/api/decisions/${id}`)).status)), [200, 200, 404]);

  const files = readdirSync(proofgate.home, { recursive: true }).filter((name) => name.includes("proofgate.db"));
  assert.ok(files.length > 0 && !files.some((name) => readFileSync(join(proofgate.home, name)).includes(ann.token)));
  assert.ok(!stranger.child.printed.stderr.includes(ann.token));
  assert.equal((await proofgate.run(["tokens", "add", "ann"])).code, 2);
  for (const name of ["ann", "bob", "root"]) assert.equal((await proofgate.run(["tokens", "revoke", name])).code, 0);
  assert.deepEqual((await proofgate.json(["tokens", "list"])).json, []);
  assert.equal((await ann.get("/api/runs")).status, 401);
  assert.equal((await (await serve(context, { proofgate })).get("/api/runs")).status, 401, "revoking every token opens nothing");
});

test("a public server takes runs from anyone, within limits for each address, and keeps the rest private", async (context) => {
  const proofgate = new Proofgate({ config: "[server]\nfetches_per_minute = 2\nrequests_per_minute = 20\ntrust_proxy = true\nurl = 'https://verify.invalid/'" });
  const service = await serve(context, { proofgate, args: ["--public"] });
  const id = await service.start(unknownCommit());
  await service.start(unknownCommit());
  const limited = await service.submit(unknownCommit());
  assertError(limited, 429, "INVALID_REQUEST", "RATE_LIMITED");
  assert.ok(limited.body.error.retryable && Number(limited.headers.get("retry-after")) > 0);
  assert.equal((await service.get(`/api/runs/${id}`)).status, 200);
  for (const path of ["/api/runs", "/api/decisions", "/metrics"]) assert.equal((await service.get(path)).status, 401, path);
  for (const path of ["/api/decisions", `/api/runs/${id}/cancel`]) assert.equal((await service.post(path, question)).status, 401, path);

  const from = (addresses) => service.get("/llms.txt", { "x-forwarded-for": addresses, origin: "https://verify.invalid" });
  const answers = await Promise.all(Array.from({ length: 30 }, (_, index) => from(`192.0.2.${index}, 2001:db8::${index}`)));
  assert.ok(answers.some((answer) => answer.status === 429), "neither a forged address nor another in one /64 is a new caller");
  assert.match((await from("192.0.2.1")).text, /https:\/\/verify\.invalid\/skill\.md/);
  assert.equal((await service.as(await proofgate.addToken("ci")).submit(unknownCommit())).status, 202);
});

test("bodies, heads and nesting past their limits are refused, and sound requests of any framing are not", async (context) => {
  const service = await serve(context);
  const check = "/api/receipts/verify";
  const chunk = (text) => `${text.length.toString(16)}\r\n${text}\r\n`;
  const chunked = head(`POST ${check}`, local, "Transfer-Encoding: chunked");
  const half = " ".repeat(2 ** 19);
  for (const [expected, text] of [
    [[200], chunked + chunk(half) + chunk(`${half.slice(2)}{}`) + chunk("")],
    [[413], chunked + chunk(half) + chunk(half) + chunk("1")],
    [[413], head(`POST ${check}`, local, "Content-Length: 1048577", "Expect: 100-continue")],
    [[413], head("POST /api/evidence-bundles/verify", local, "Content-Length: 4194305")],
    [[100, 200], head(`POST ${check}`, local, "Content-Length: 2", "Expect: 100-continue") + "{}"],
    [[431], head("GET /health/live", local, `Cookie: ${"c".repeat(17_000)}`)],
    [[431], `${chunked}1;${"e".repeat(40_000)}`],
    [[400], head(`POST ${check}`, local, "Transfer-Encoding: gzip") + head("GET /health/live", local)],
    [[400], head(`POST ${check}`, local, "Transfer-Encoding: chunked", "Content-Length: 3") + chunk("")],
    [[400], "\x16\x03\x01 not HTTP\r\n\r\n"],
    [[404], head("POST /nowhere", local, "Content-Length: 46") + head("GET /health/live", local)],
    [[200, 404, 404, 400], ["GET /health/live?x", "HEAD /health/live", "GET /health/live/", "GET /api/runs/%zz"].map((line) => head(line, local)).join("")],
  ]) {
    assert.deepEqual(statuses(await service.raw(text)), expected, text.slice(0, 120));
  }

  for (const [body, expected] of [["", 400], [chunk("[") + chunk("]"), 200]]) {
    const socket = await service.socket();
    for (const byte of `${chunked}${body}0\r\n\r\n`) await sleep(1, socket.write(byte));
    socket.end();
    assert.deepEqual(statuses(await socket.answer), [expected], "one byte at a time");
  }
  assert.equal((await service.post("/api/evidence-bundles/verify", Buffer.alloc(2 ** 22))).body.reason, "INVALID_ARCHIVE");
  for (const body of ["", "\ufeff{}", '"\\ud800"', "[".repeat(65) + "]".repeat(65)]) assertError(await service.post(check, body), 400, "INVALID_REQUEST");
  assert.match((await service.post("/api/inspect", '{"a":1,"a":2}')).body.error.message, /twice/);
});

test("idle connections are closed, and those past the limit refused", async (context) => {
  const service = await serve(context, { config: "server = { connections = 8, idle_seconds = 2 }" });
  const sockets = await Promise.all(Array.from({ length: 12 }, () => service.socket()));
  sockets[0].write("GET /health/live HTT");
  sockets[1].write(head("POST /api/inspect", local, "Content-Length: 9") + "{");
  const refused = (await Promise.all(sockets.map((socket) => socket.answer))).flatMap(statuses);
  assert.ok(refused.length >= 4 && refused.length < 12 && refused.every((status) => status === 503), String(refused));
  assert.deepEqual(statuses(await service.raw(head("GET /health/live", local))), [200]);
});

test("a git host that hangs and open event streams hold up no other request", async (context) => {
  let fetches = 0;
  const silent = await listen(() => (fetches += 1));
  const service = await serve(context, { env: { PROOFGATE_GIT_MIRROR: silent.url }, args: ["--workers", "0"], config: "server.connections = 80" });
  const id = await service.start(unknownCommit());
  const inspections = Array.from({ length: 8 }, () => service.post("/api/inspect", { repositoryUrl: "https://github.com/acme/slow", ref: mainBranch }));
  const streams = await Promise.all(Array.from({ length: 20 }, () => service.socket()));
  for (const stream of streams) stream.write(head(`GET /api/runs/${id}/events`, local));
  await eventually(() => fetches >= 8 && streams.every((stream) => stream.received.includes("event: state")));

  await service.start(unknownCommit());
  assert.equal((await service.get("/api/runs")).body.runs.length, 2);
  assert.equal((await service.post("/api/decisions", question)).status, 200);
  assertError(await service.get(`/api/runs/${id}/events`), 503, "INTERNAL_ERROR");

  assert.equal((await service.stop("SIGTERM")).code, 0);
  for (const answer of await Promise.all(inspections)) assertError(answer, 503, "INTERNAL_ERROR");
});
