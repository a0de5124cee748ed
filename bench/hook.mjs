#!/usr/bin/env node
// The time of a hook call on an everyday command, against that of `node -e 0`.
// usage: node bench/hook.mjs
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { Agent, commandsIn, installation } from "../tests/e2e/support/agent.mjs";
import { binary, top } from "../tests/e2e/support/proofgate.mjs";
import { git, repository, testedProject } from "../tests/e2e/support/repository.mjs";
import { holdToTargets, median, quantile } from "./figures.mjs";

const folder = repository(testedProject());
git(folder, "checkout", "--quiet", "-b", "feature/work");
const proofgate = installation("[shipping]\nrequire_receipts = true\n");
const agent = await new Agent(proofgate, folder).hears("Fix the failing test and tidy up the code.");

function timed(program, args, options) {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, options);
  if (status !== 0) throw new Error(String(stderr));
  return performance.now() - start;
}

const times = { ours: [], node: [] };
for (const command of commandsIn(join(top, "tests/cases/commands/everyday.txt"))) {
  const input = JSON.stringify({ ...agent.common, hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } });
  times.ours.push(timed(binary, ["hook", "claude-code"], { env: proofgate.env, input }));
  // Some variables, such as NODE_EXTRA_CA_CERTS, slow Node's start and would flatter us.
  times.node.push(timed(process.execPath, ["-e", "0"], { env: {}, input }));
}
const [ours, node] = [median(times.ours), median(times.node)];
const slow = quantile(times.ours, 0.95);
console.log(`Median of ${times.ours.length} commands: ${ours.toFixed(1)} ms; 95th percentile ${slow.toFixed(1)} ms; node ${node.toFixed(1)} ms`);
holdToTargets([["A hook call / `node -e 0`", ours / node, "<=", 0.25]]);
