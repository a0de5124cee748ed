// Conversations in each host's own payloads and transcript rows, shortened from those that the real hosts wrote.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";

class Session {
  id = randomUUID();
  flags = [];

  constructor(proofgate, folder) {
    Object.assign(this, { proofgate, folder });
  }

  /** The hook's reply, or null for silence. */
  async send(hook_event_name, more) {
    const payload = { session_id: this.id, transcript_path: this.transcript, cwd: this.folder, ...this.turnKey, hook_event_name, ...more };
    const { code, stdout, stderr } = await this.proofgate.run(["hook", this.host, ...this.flags], { input: JSON.stringify(payload) });
    assert.deepEqual([code, stderr], [0, ""]);
    return JSON.parse(stdout || "null");
  }

  async tell(event, more) {
    assert.equal(await this.send(event, more), null);
    return this;
  }

  write(...rows) {
    mkdirSync(dirname(this.transcript), { recursive: true });
    appendFileSync(this.transcript, rows.map((row) => JSON.stringify(row) + "\n").join(""));
  }

  starts(source = "startup") {
    return this.tell("SessionStart", { source });
  }

  /** A call is a command, or [tool, input]. */
  toolOf(call) {
    const [tool_name, tool_input] = Array.isArray(call) ? call : [this.shell, { command: call }];
    return { tool_name, tool_input };
  }

  /** "stop" stands for a question or a denial. */
  async expect(call, decision, reason = /^/) {
    const reply = await this.send(this.callEvent, this.toolOf(call));
    const got = reply?.hookSpecificOutput?.permissionDecision ?? reply?.decision ?? "pass";
    const why = reply?.hookSpecificOutput?.permissionDecisionReason ?? reply?.reason ?? "";
    assert.equal(decision === "stop" && got !== "pass" ? "stop" : got, decision, `${JSON.stringify(call)}: ${got} ${why}`);
    assert.match(why, reason);
    return why;
  }

  ran(call, tool_response = {}) {
    return this.tell(this.outcomeEvent, { ...this.toolOf(call), tool_response });
  }
}

export class ClaudeSession extends Session {
  host = "claude-code";
  shell = "Bash";
  callEvent = "PreToolUse";
  outcomeEvent = "PostToolUse";
  transcript = join(this.proofgate.env.HOME, ".claude/projects/work", `${this.id}.jsonl`);

  /** Only the event of a new turn's prompt. */
  submits(prompt) {
    this.turnKey = { prompt_id: randomUUID() };
    return this.tell("UserPromptSubmit", { prompt });
  }

  userRow(content, more) {
    return { isSidechain: false, promptId: this.turnKey.prompt_id, type: "user", message: { role: "user", content }, ...more };
  }

  promptRow(content, origin = { promptSource: "typed", turnOrigin: "human" }) {
    return this.userRow(content, { ...origin, turnPromptId: this.turnKey.prompt_id });
  }

  agentRow(text, more) {
    return { isSidechain: false, message: { role: "assistant", content: [{ type: "text", text }] }, type: "assistant", sessionId: this.id, ...more };
  }

  async hears(prompt, origin) {
    await this.submits(prompt);
    this.write(this.promptRow(prompt, origin));
    return this;
  }

  async runsCommand(name, text) {
    await this.submits(`/${name}`);
    const row = this.promptRow(`<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`);
    this.write(row, this.userRow([{ type: "text", text }], { isMeta: true, turnCompanion: true }));
    return this;
  }

  /** Only the row, as with entries that send no end of a turn. */
  writesReply(text) {
    this.write(this.agentRow(text));
  }

  replies(text, session_crons = []) {
    this.writesReply(text);
    return this.tell("Stop", { stop_hook_active: false, last_assistant_message: text, session_crons });
  }

  async forks(prompt, { announced = true, parent = this.id } = {}) {
    const fork = new ClaudeSession(this.proofgate, this.folder);
    if (announced) await fork.starts("fork");
    await fork.submits(prompt);
    fork.write(fork.agentRow("Done.", { requestSessionId: parent }), fork.promptRow(prompt));
    return fork;
  }
}

export class CodexSession extends Session {
  host = "codex";
  shell = "Bash";
  callEvent = "PreToolUse";
  outcomeEvent = "PostToolUse";
  transcript = join(this.proofgate.env.HOME, ".codex/sessions", `${this.id}.jsonl`);

  constructor(proofgate, folder, forked_from_id) {
    super(proofgate, folder);
    this.write({ type: "session_meta", payload: { id: this.id, forked_from_id } });
  }

  writeEvent(type, more) {
    this.write({ type: "event_msg", payload: { type, ...this.turnKey, ...more } });
  }

  startsTurn(turn_trigger) {
    this.turnKey = { turn_id: randomUUID() };
    this.writeEvent("task_started", { turn_attribution: { turn_trigger, parent_turn_id: null } });
  }

  hears(prompt, trigger = "user") {
    this.startsTurn(trigger);
    return this.tell("UserPromptSubmit", { prompt });
  }

  async runsCommand(name, text, file) {
    await this.hears(`$${name}`);
    const skill = `<skill>\n<name>${name}</name>\n<path>${file}</path>\n---\nname: ${name}\n---\n${text}\n</skill>`;
    this.write({ type: "response_item", payload: { type: "message", role: "user", content: [{ type: "input_text", text: skill }] } });
    return this;
  }

  writesReply(last_agent_message) {
    this.writeEvent("task_complete", { last_agent_message });
  }

  async replies(text) {
    await this.tell("Stop", { stop_hook_active: false, last_assistant_message: text });
    this.writesReply(text);
  }

  async forks(prompt, { announced = true, parent = this.id } = {}) {
    const fork = new CodexSession(this.proofgate, this.folder, parent);
    if (announced) await fork.starts("fork");
    return fork.hears(prompt);
  }
}

export class GeminiSession extends Session {
  host = "gemini";
  shell = "run_shell_command";
  callEvent = "BeforeTool";
  outcomeEvent = "AfterTool";
  transcript = join(this.proofgate.env.HOME, ".gemini/tmp/work/chats", `${this.id}.jsonl`);

  get turnKey() {
    return { timestamp: new Date().toISOString() };
  }

  async hears(prompt, more) {
    await this.tell("BeforeAgent", { prompt });
    this.write({ ...this.turnKey, type: "user", content: [{ text: prompt }], ...more });
    return this;
  }

  runsCommand(name, text) {
    return this.hears(text, { displayContent: [{ text: `/${name}` }] });
  }

  writesReply(content) {
    this.write({ ...this.turnKey, type: "gemini", content });
  }

  replies(text, prompt_response = text) {
    this.writesReply(text);
    return this.tell("AfterAgent", { prompt_response, stop_hook_active: false });
  }
}
