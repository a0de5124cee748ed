import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";

export const machine = `${availableParallelism()} cores of ${cpus()[0].model}`;

export const quantile = (values, share) => values.toSorted((left, right) => left - right)[Math.floor(values.length * share)];

export const median = (values) => quantile(values, 0.5);

/** In milliseconds. */
export function timed(program, args, options) {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, options);
  if (status !== 0) throw new Error(String(stderr));
  return performance.now() - start;
}

/** A memory figure from /proc, such as VmRSS. NaN for a process that has ended and is not yet reaped. */
export const memoryBytes = (pid, name) => readFileSync(`/proc/${pid}/status`, "utf8").match(`${name}:\\s*(\\d+)`)?.[1] * 1024;

/** Prints how a target fared, and makes the exit code 1 when it is missed. */
export function report(name, figure, met) {
  console.log(`${met ? "met   " : "MISSED"}  ${name}: ${figure}`);
  if (!met) process.exitCode = 1;
}

/** Reports each [name, value, ">=" or "<=", target]. */
export function holdToTargets(targets) {
  for (const [name, value, relation, target] of targets) {
    report(`${name} ${relation} ${target}`, value.toFixed(2), relation === ">=" ? value >= target : value <= target);
  }
}

/** The median time of each contender, in milliseconds. They take turns, so that all meet the same machine. */
export async function race(count, contenders) {
  const times = contenders.map(() => []);
  for (let round = 0; round < count; round++) {
    for (const [index, prepare] of contenders.entries()) {
      const work = await prepare();
      execFileSync("sync");
      const start = performance.now();
      await work();
      times[index].push(performance.now() - start);
    }
  }
  return times.map(median);
}

export function reportRace(name, ours, theirs, allowed) {
  const figure = `${Math.round(ours)} ms against ${Math.round(theirs)} ms, ratio ${(ours / theirs).toFixed(2)}`;
  report(`${name}, at most ${Math.round(allowed)} ms`, figure, ours <= allowed);
}

/** Waits for a Proofgate that must succeed, and reports its own process's peak resident memory. */
export async function reportMemory(name, child) {
  let peak = 0;
  const sampler = setInterval(() => {
    if (child.exitCode === null) peak = memoryBytes(child.pid, "VmHWM") || peak;
  }, 5);
  const { code, stdout } = await child.done;
  clearInterval(sampler);
  assert.equal(code, 0, stdout);
  report(`Peak memory, ${name}, under 100 MB`, `${Math.round(peak / 1e6)} MB`, peak < 100e6);
}
