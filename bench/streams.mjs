// Measures the server's memory while many slow readers take a long log, and exits 1 when a target is missed.
//   node bench/streams.mjs [READERS] [MEGABYTES] [SECONDS]
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { openReader, restOf, runWithLog } from "../tests/e2e/support/long-log.mjs";
import { Proofgate } from "../tests/e2e/support/proofgate.mjs";
import { Service } from "../tests/e2e/support/service.mjs";
import { holdToTargets, machine, memoryBytes } from "./figures.mjs";

const [readers = 100, megabytes = 50, seconds = 5] = process.argv.slice(2).map(Number);
const proofgate = new Proofgate();
const service = await Service.start(proofgate);
const mib = (name) => memoryBytes(service.child.pid, name) / 2 ** 20;

/** Each reader takes 16 KiB ten times a second. Then one of each path reads on to the end, and the others leave. */
async function crowdOn(paths) {
  // Starts the kernel's high-water mark again.
  writeFileSync(`/proc/${service.child.pid}/clear_refs`, "5");
  const crowds = await Promise.all(paths.map((path) => Promise.all(Array.from({ length: readers }, () => openReader(service, path)))));
  assert.ok(crowds.flat().every(({ statusCode }) => statusCode === 200));
  for (let tick = 0; tick < seconds * 10; tick++) {
    for (const reader of crowds.flat()) reader.read(Math.min(reader.readableLength, 16_384));
    await sleep(100);
  }
  for (const [first, ...others] of crowds) {
    if (!first.closed) await restOf(first);
    assert.ok(first.complete);
    for (const reader of others) reader.destroy();
  }
  const peak = mib("VmHWM");
  await sleep(2000);
  return [peak, mib("VmRSS")];
}

const targets = [];
for (const [kind, width] of Object.entries({ "lines of 100 bytes": 100, "lines of 1 MB": 1e6 })) {
  const { id } = await runWithLog(service, proofgate, { lines: (megabytes * 1e6) / width, width });
  const paths = { log: `/api/runs/${id}/log`, events: `/api/runs/${id}/events`, bundle: `/api/receipts/${id}/bundle` };
  assert.ok((await service.get(paths.log)).bytes.length >= megabytes * 1e6);
  for (const names of [["log"], ["events"], ["bundle"], Object.keys(paths)]) {
    const [peak, afterwards] = await crowdOn(names.map((name) => paths[name]));
    const label = `${kind}, ${names.join(" + ")}: MiB`;
    targets.push([`${label} at most`, peak, "<=", 100], [`${label} afterwards`, afterwards, "<=", 40]);
  }
}
await service.stop();
console.log(`${machine}; ${readers} readers on each path, of a log of ${megabytes} MB`);
holdToTargets(targets);
