import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { Proofgate } from "./proofgate.mjs";
import { scratchFolder, writeFiles } from "./scratch.mjs";

/** An installation whose user has a home folder of their own, and perhaps a policy. */
export function installation(policy, env = {}) {
  const unset = { CLAUDE_CONFIG_DIR: undefined, CODEX_HOME: undefined, GEMINI_CLI_HOME: undefined };
  const proofgate = new Proofgate({ env: { HOME: scratchFolder("user"), PROOFGATE_ENGINE: "local", ...unset, ...env } });
  if (policy !== undefined) writeFiles(proofgate.home, { "policy.toml": policy });
  return proofgate;
}

/** One conversation, driven as Claude Code drives a hook. */
export class Agent {
  constructor(proofgate, folder) {
    this.proofgate = proofgate;
    this.common = { session_id: randomUUID(), transcript_path: "/dev/null", cwd: folder, permission_mode: "default" };
  }

  async #send(event) {
    const result = await this.proofgate.run(["hook", "claude-code"], { input: JSON.stringify({ ...this.common, ...event }) });
    assert.deepEqual([result.code, result.stderr], [0, ""]);
    return result.stdout;
  }

  async hears(prompt, more = {}) {
    assert.equal(await this.#send({ hook_event_name: "UserPromptSubmit", prompt, ...more }), "");
    return this;
  }

  /** { decision, reason }, where the decision is "pass" for silence. */
  async calls(tool_name, tool_input) {
    const reply = await this.#send({ hook_event_name: "PreToolUse", tool_name, tool_input, tool_use_id: randomUUID() });
    if (reply === "") return { decision: "pass", reason: "" };
    const { permissionDecision: decision, permissionDecisionReason: reason } = JSON.parse(reply).hookSpecificOutput;
    return { decision, reason };
  }

  runs(command) {
    return this.calls("Bash", { command });
  }

  /** The call is a command, or [tool, input]. */
  async expect(call, decision, reason = /^/) {
    const answer = await (Array.isArray(call) ? this.calls(...call) : this.runs(call));
    assert.equal(answer.decision, decision, `${JSON.stringify(call)}: ${answer.decision} ${answer.reason}`);
    assert.match(answer.reason, reason);
  }
}

/** The commands of a file in tests/cases/commands. */
export function commandsIn(file) {
  const text = readFileSync(file, "utf8").replace(/^#.*\n/gm, "").trimEnd();
  return text.split(/\n(?![\t\n])/).map((command) => command.replaceAll("\n\t", "\n"));
}
