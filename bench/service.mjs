// Measures the HTTP service with wrk on loopback, and exits 1 when a target is missed. Needs wrk, sqlite3 and g++.
//   node bench/service.mjs [SECONDS_PER_SAMPLE] [ROUNDS]
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Proofgate } from "../tests/e2e/support/proofgate.mjs";
import { repository, testedProject } from "../tests/e2e/support/repository.mjs";
import { scratchFolder } from "../tests/e2e/support/scratch.mjs";
import { Service } from "../tests/e2e/support/service.mjs";
import { holdToTargets, machine, median, memoryBytes } from "./figures.mjs";

const [seconds = 3, rounds = 3] = process.argv.slice(2).map(Number);
const folder = scratchFolder("bench");
const output = async (program, ...args) => (await promisify(execFile)(program, args, { maxBuffer: 2 ** 26 })).stdout;

/** A server that holds copies of one real run, each with an id of its own. */
async function serverWith(count) {
  const proofgate = new Proofgate();
  repository(testedProject(), join(proofgate.mirror, "acme/widget"));
  const { id } = await proofgate.verify("acme/widget", "PASS");
  const ids = await output(
    "sqlite3",
    join(proofgate.home, "proofgate.db"),
    `CREATE TEMP TABLE copies AS SELECT lower(hex(randomblob(18))) AS id FROM generate_series(2, ${count});
     INSERT INTO runs (id, commit_sha, repository_url, request, status, verdict, retries_left, created_at, started_at, completed_at)
       SELECT copies.id, commit_sha, repository_url, request, status, verdict, 0, created_at, started_at, completed_at
       FROM copies, (SELECT * FROM runs WHERE id = '${id}');
     INSERT INTO receipts SELECT id, lower(hex(randomblob(32))), replace(receipt, run_id, id), observations
       FROM copies, (SELECT * FROM receipts WHERE run_id = '${id}');
     SELECT id FROM runs ORDER BY random();`,
  );
  await (await Service.start(proofgate)).stop("SIGTERM");
  const start = performance.now();
  const service = await Service.start(proofgate);
  await service.get("/health/ready");
  return Object.assign(service, { id, ids: ids.trim().split("\n"), startMs: performance.now() - start });
}

const residentMib = ({ child }) => memoryBytes(child.pid, "VmRSS") / 2 ** 20;

function cpuSeconds({ child }) {
  const [user, system] = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11);
  return (Number(user) + Number(system)) / 100;
}

async function load(service, method, path, content) {
  const file = join(folder, "requests");
  writeFileSync(file, content);
  const before = cpuSeconds(service);
  const script = join(import.meta.dirname, "service.lua");
  const report = await output("wrk", "-t1", "-c32", `-d${seconds}s`, "-s", script, service.url + path, "--", method, file);
  if (/Non-2xx|Socket errors/.test(report)) throw new Error(report);
  const cpuMicroseconds = ((cpuSeconds(service) - before) * 1e6) / report.match(/(\d+) requests in/)[1];
  return { rate: Number(report.match(/Requests\/sec:\s+(\S+)/)[1]), cpuMicroseconds };
}

const [small, large] = [await serverWith(1000), await serverWith(100_000)];
const idleMib = residentMib(large);
const receipt = await small.get(`/api/receipts/${small.id}`);
if (!(await small.post("/api/receipts/verify", receipt.text)).body.valid) throw new Error("the receipt is not valid");
const signatures = join(folder, "signatures");
await output("g++", "-O2", "-o", signatures, join(import.meta.dirname, "service_signatures.cpp"), "-lsodium");

const reads = (service, path) => () => load(service, "GET", "/", service.ids.map((id) => path.replace("ID", id)).join("\n"));
const cases = {
  "/health/live": reads(small, "/health/live"),
  "run reads, 1,000 stored": reads(small, "/api/runs/ID"),
  "run reads, 100,000 stored": reads(large, "/api/runs/ID"),
  "receipt reads, 1,000 stored": reads(small, "/api/receipts/ID"),
  "receipt reads, 100,000 stored": reads(large, "/api/receipts/ID"),
  "bundle downloads": reads(small, "/api/receipts/ID/bundle"),
  "receipt checks": () => load(small, "POST", "/api/receipts/verify", receipt.text),
  "libsodium alone": async () => {
    const rate = Number(await output(signatures, String(JSON.stringify(receipt.body.payload).length)));
    return { rate, cpuMicroseconds: 1e6 / rate };
  },
};
const samples = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
for (let round = 0; round < rounds; round += 1) {
  for (const [name, measure] of Object.entries(cases)) samples[name].push(await measure());
}
const loadedMib = residentMib(large);
await Promise.all([small.stop(), large.stop()]);

const typical = (name, figure = "rate") => median(samples[name].map((sample) => sample[figure]));
// Within each round, so that a slow moment of the machine meets both sides.
const ratio = (name, other) => median(samples[name].map(({ rate }, round) => rate / samples[other][round].rate));
const targets = [
  ["run reads / health", ratio("run reads, 1,000 stored", "/health/live"), ">=", 0.5],
  ["receipt reads / health", ratio("receipt reads, 1,000 stored", "/health/live"), ">=", 0.5],
  ["receipt checks / libsodium", ratio("receipt checks", "libsodium alone"), ">=", 0.4],
  ["run reads, slowdown at 100,000", ratio("run reads, 1,000 stored", "run reads, 100,000 stored"), "<=", 1.5],
  ["receipt reads, slowdown at 100,000", ratio("receipt reads, 1,000 stored", "receipt reads, 100,000 stored"), "<=", 1.5],
  ["bundles a second", typical("bundle downloads"), ">=", 3000],
  ["MiB when idle", idleMib, "<=", 30],
];

console.log(`${machine}; median of ${rounds} rounds of ${seconds} s`);
for (const name of Object.keys(cases)) {
  console.log(`${name.padEnd(36)}${typical(name).toFixed(0).padStart(8)} /s${typical(name, "cpuMicroseconds").toFixed(0).padStart(6)} µs of CPU`);
}
console.log(`ready ${large.startMs.toFixed(0)} ms after start; ${loadedMib.toFixed(1)} MiB after the load\n`);
holdToTargets(targets);
