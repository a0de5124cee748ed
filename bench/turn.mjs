#!/usr/bin/env node
// What the hook adds to a turn that changed nothing, at its prompt and its end together, against `git status`.
// usage: node bench/turn.mjs [FILES]
import { setTimeout } from "node:timers/promises";
import { Agent, installation } from "../tests/e2e/support/agent.mjs";
import { binary } from "../tests/e2e/support/proofgate.mjs";
import { git, repository, testedProject } from "../tests/e2e/support/repository.mjs";
import { writeFiles } from "../tests/e2e/support/scratch.mjs";
import { holdToTargets, median, timed } from "./figures.mjs";

const names = Array.from({ length: Number(process.argv[2] ?? 20_000) }, (_, index) => `src/${index % 200}/${index}.js`);
const folder = repository({ ...testedProject(), ...Object.fromEntries(names.map((name) => [name, name])) });
writeFiles(folder, { [names[0]]: "changed", "notes.md": "new" });
// git reads a file again for as long as it is no older than the index.
await setTimeout(1100);
git(folder, "status");
const proofgate = installation();
const { common } = await new Agent(proofgate, folder).hears("Hello.");

const hook = (event) => timed(binary, ["hook", "claude-code"], { env: proofgate.env, input: JSON.stringify({ ...common, ...event }) });
const rounds = Array.from({ length: 31 }, () => ({
  status: timed("git", ["status"], { cwd: folder, env: proofgate.env }),
  turn: hook({ hook_event_name: "UserPromptSubmit", prompt: "What does this do?" }) + hook({ hook_event_name: "Stop", last_assistant_message: "It adds." }),
}));
const [status, turn] = ["status", "turn"].map((name) => median(rounds.map((round) => round[name])));
console.log(`In ${names.length} files: the turn ${turn.toFixed(1)} ms; git status ${status.toFixed(1)} ms`);
holdToTargets([["A turn that changed nothing / (twice `git status` + 20 ms)", turn / (2 * status + 20), "<=", 1]]);
