#!/usr/bin/env node
// Start-up, speed, growth and memory of the gate, with the rules alone.
// usage: node bench/gate.mjs [CASES.jsonl]
import { once } from "node:events";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { gate } from "../tests/e2e/support/gate.mjs";
import { median, memoryBytes, report } from "./figures.mjs";

const ROUNDS = 41;
const SESSION_CALLS = 1000;

const file = process.argv[2] ?? new URL("../tests/cases/decisions.jsonl", import.meta.url);
const cases = readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line));
const proofgate = gate();

/** A server after its handshake. */
async function connect() {
  const child = spawn(proofgate.command[0], ["mcp"], { env: proofgate.env });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let id = 0;
  const ask = async (method, params) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\n`);
    return JSON.parse((await lines.next()).value).result;
  };
  await ask("initialize", { protocolVersion: "2025-11-25" });
  return {
    pid: child.pid,
    async decide({ request }) {
      const { structuredContent } = await ask("tools/call", { name: "verify_decision", arguments: request });
      if (structuredContent.verdict === "ERROR") throw new Error(structuredContent.recommendation);
    },
    async close() {
      child.stdin.end();
      await once(child, "close");
    },
  };
}

async function startUp() {
  const times = { ours: [], node: [] };
  for (let round = 0; round < ROUNDS; round++) {
    let start = performance.now();
    const server = await connect();
    await server.decide(cases[(round * 7) % cases.length]);
    times.ours.push(performance.now() - start);
    await server.close();
    start = performance.now();
    // Some variables, such as NODE_EXTRA_CA_CERTS, slow Node's start and would flatter us.
    await once(spawn(process.execPath, ["-e", "0"], { env: {} }), "exit");
    times.node.push(performance.now() - start);
  }
  const [ours, node] = [median(times.ours), median(times.node)];
  const figure = `${ours.toFixed(1)} ms, ${(ours / node).toFixed(2)} of \`node -e 0\` (${node.toFixed(1)} ms)`;
  report("start to first stored decision, at most 0.5 of node", figure, ours / node <= 0.5);
}

/** `eval` runs on one thread and stores nothing, so its wall time is an upper bound on the CPU time. */
async function medianMs(list) {
  const { json } = await proofgate.json(["eval", "-"], { input: list.map((item) => JSON.stringify(item)).join("\n") });
  return json.total.medianMs;
}

async function speed() {
  const ms = await medianMs(Array(10).fill(cases).flat());
  report("a rules decision at the median, under 1 ms", `${ms} ms`, ms < 1);
}

/** Both sizes are under the 64 KiB past which the rules stop reading. */
async function growth() {
  const { request } = cases[0];
  const figures = [];
  for (const field of ["mandate", "proposed_action", "reasoning", "context"]) {
    const text = cases.map((item) => item.request[field] ?? "").join(" ").replace(/[^ -~]/g, "");
    const msAt = (size) => medianMs(Array(15).fill({ execute: false, request: { ...request, [field]: "".padEnd(size, text) } }));
    const [small, large] = [await msAt(6000), await msAt(60_000)];
    figures.push({ ratio: large / small, text: `${field} ×${(large / small).toFixed(1)} (${large.toFixed(1)} ms)` });
  }
  const met = figures.every(({ ratio }) => ratio <= 15);
  report("a field from 6 kB to 60 kB, at most 15 times the time", figures.map(({ text }) => text).join(", "), met);
}

async function memory() {
  const server = await connect();
  const times = [];
  for (let call = 0; call < SESSION_CALLS; call++) {
    const start = performance.now();
    await server.decide(cases[call % cases.length]);
    times.push(performance.now() - start);
  }
  const megabytes = memoryBytes(server.pid, "VmHWM") / 1e6;
  await server.close();
  report(`peak resident over ${SESSION_CALLS} calls, under 30 MB`, `${megabytes.toFixed(1)} MB`, megabytes < 30);
  console.log(`        a whole call at the median, signed and synced to disk: ${median(times).toFixed(2)} ms`);
}

for (const measure of [startUp, speed, growth, memory]) await measure();
