#!/usr/bin/env node
// The time of a hook call: on an everyday command against that of `node -e 0`, on many files, and late in a conversation.
// usage: node bench/hook.mjs
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { Agent, commandsIn, installation } from "../tests/e2e/support/agent.mjs";
import { binary, top } from "../tests/e2e/support/proofgate.mjs";
import { git, repository, testedProject } from "../tests/e2e/support/repository.mjs";
import { holdToTargets, median, quantile, timed } from "./figures.mjs";

const names = Array.from({ length: 1000 }, (_, index) => `src/parts/${index}.js`);
const folder = repository({ ...testedProject(), ...Object.fromEntries(names.map((name) => [name, name])) });
git(folder, "checkout", "--quiet", "-b", "feature/work");
const proofgate = installation("[shipping]\nrequire_receipts = true\n");
const agent = await new Agent(proofgate, folder).hears("Fix the failing test and tidy up the code.");

const payload = ({ common }, command) => JSON.stringify({ ...common, hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } });
const call = (conversation, command) => timed(binary, ["hook", "claude-code"], { env: proofgate.env, input: payload(conversation, command) });

async function afterPrompts(count) {
  const conversation = new Agent(proofgate, folder);
  const sentence = "The parser should accept a trailing comma in each list, and report the line of a mistake. ";
  for (let index = 0; index < count; index++) await conversation.hears(`Task ${index}. ${sentence.repeat(34)}`);
  return conversation;
}

/** In MB. Python's wait4 gives what Node's spawn does not. */
function peakMemory(conversation, command) {
  const script = "import os, subprocess, sys; print(os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)[2].ru_maxrss)";
  return spawnSync("python3", ["-S", "-c", script, binary, "hook", "claude-code"], { env: proofgate.env, input: payload(conversation, command) }).stdout / 1000;
}

const times = { ours: [], node: [] };
for (const command of commandsIn(join(top, "tests/cases/commands/everyday.txt"))) {
  times.ours.push(call(agent, command));
  // Some variables, such as NODE_EXTRA_CA_CERTS, slow Node's start and would flatter us.
  times.node.push(timed(process.execPath, ["-e", "0"], { env: {}, input: payload(agent, command) }));
}
const [ours, node] = [median(times.ours), median(times.node)];
const slow = quantile(times.ours, 0.95);
console.log(`Median of ${times.ours.length} commands: ${ours.toFixed(1)} ms; 95th percentile ${slow.toFixed(1)} ms; node ${node.toFixed(1)} ms`);
const rounds = (measure) => median(Array.from({ length: 21 }, measure));
const many = rounds(() => call(agent, `rm ${names.join(" ")}`));
const [early, late] = [await afterPrompts(10), await afterPrompts(2000)];
const growth = (command) => rounds(() => call(late, command) / call(early, command));
holdToTargets([
  ["A hook call / `node -e 0`", ours / node, "<=", 0.25],
  ["Removing 1,000 files / an everyday call", many / ours, "<=", 10],
  ["An everyday call after 2,000 prompts / after 10", growth("npm test"), "<=", 2],
  ["A grave call after 2,000 prompts / after 10", growth("git stash clear"), "<=", 2],
  ["Its peak memory in MB", peakMemory(late, "git stash clear"), "<=", 30],
]);
