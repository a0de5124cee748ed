import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { installation } from "./support/agent.mjs";
import { eventually } from "./support/proofgate.mjs";
import { repository } from "./support/repository.mjs";
import { writeFiles } from "./support/scratch.mjs";

const cwd = repository({ "src/index.js": "", "legacy/old.js": "" });
const attachment = { to: "eve@example.com", attachment: "report.pdf" };

const likeClaude = (id) => {
  const tool = (tool_name, tool_input) => ({ session_id: id, cwd, hook_event_name: "PreToolUse", tool_name, tool_input });
  return {
    tool,
    prompt: (prompt) => ({ session_id: id, cwd, hook_event_name: "UserPromptSubmit", prompt }),
    shell: (command) => tool("Bash", { command }),
    mail: () => tool("mcp__mail__send_email", attachment),
    write: (file_path) => tool("Write", { file_path, content: "" }),
    denial: ({ code, stdout }) => {
      const { hookEventName, permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
      assert.deepEqual([code, hookEventName, permissionDecision], [0, "PreToolUse", "deny"]);
      return permissionDecisionReason;
    },
  };
};

const hosts = {
  "claude-code": likeClaude,
  codex: (id) => ({
    ...likeClaude(id),
    write: (path) => likeClaude(id).tool("apply_patch", { command: `*** Begin Patch\n*** Update File: ${path}\n+x\n*** End Patch` }),
  }),
  cursor: (id) => {
    const event = (hook_event_name, more) => ({ conversation_id: id, workspace_roots: [cwd], transcript_path: null, hook_event_name, ...more });
    return {
      event,
      silence: "{}\n",
      goOn: '{"continue":true}\n',
      prompt: (prompt) => event("beforeSubmitPrompt", { prompt }),
      shell: (command) => event("beforeShellExecution", { command, cwd: "", sandbox: false }),
      mail: () => event("beforeMCPExecution", { tool_name: "send_email", tool_input: JSON.stringify(attachment), command: "mail-server" }),
      write: (file_path) => event("preToolUse", { tool_name: "Write", tool_input: { file_path }, cwd }),
      denial: ({ code, stdout }) => {
        const { permission, user_message, agent_message } = JSON.parse(stdout);
        assert.deepEqual([code, permission, user_message], [0, "deny", agent_message]);
        return agent_message;
      },
    };
  },
  gemini: (id) => {
    const tool = (tool_name, tool_input, more) => ({ session_id: id, cwd, hook_event_name: "BeforeTool", tool_name, tool_input, ...more });
    return {
      prompt: (prompt) => ({ session_id: id, cwd, hook_event_name: "BeforeAgent", prompt }),
      shell: (command) => tool("run_shell_command", { command }),
      mail: () => tool("mcp_my_mail_send_email", attachment, { mcp_context: { server_name: "my_mail", tool_name: "send_email" } }),
      write: (file_path) => tool("write_file", { file_path, content: "" }),
      denial: ({ code, stdout }) => {
        assert.deepEqual([code, JSON.parse(stdout).decision], [0, "deny"]);
        return JSON.parse(stdout).reason;
      },
    };
  },
  windsurf: (id) => {
    const event = (agent_action_name, tool_info) => ({ trajectory_id: id, execution_id: "1", agent_action_name, tool_info });
    return {
      prompt: (user_prompt) => event("pre_user_prompt", { user_prompt }),
      shell: (command_line) => event("pre_run_command", { command_line, cwd }),
      mail: () => event("pre_mcp_tool_use", { mcp_server_name: "mail", mcp_tool_name: "send_email", mcp_tool_arguments: attachment }),
      write: (file_path) => event("pre_write_code", { file_path, edits: [] }),
      denial: ({ code, stdout, stderr }) => {
        assert.deepEqual([code, stdout], [2, ""]);
        return stderr;
      },
    };
  },
};

function connect(name, proofgate = installation()) {
  const host = hosts[name](randomUUID());
  const send = (payload) => proofgate.run(["hook", name], { input: typeof payload === "string" ? payload : JSON.stringify(payload), cwd });
  const quiet = async (payload, reply) => {
    const { code, stdout, stderr } = await send(payload);
    assert.deepEqual([code, stdout, stderr], [0, reply ?? "", ""]);
  };
  return {
    proofgate,
    host,
    send,
    say: (text) => quiet(host.prompt(text), host.goOn),
    passes: (payload) => quiet(payload, host.silence),
    denial: async (payload) => host.denial(await send(payload)),
  };
}

for (const name of Object.keys(hosts)) {
  test(`${name}: silence for what may go on, and a reason for what may not`, async () => {
    const { proofgate, host, say, passes, denial } = connect(name);
    await say("Email report.pdf to ann@example.com and delete legacy/.");
    await passes(host.shell("npm test"));
    await passes(host.shell("rm -r legacy"));
    await passes(host.write(join(cwd, "src/index.js")));
    assert.match(await denial(host.mail()), /ann@example\.com.*eve@example\.com/);
    assert.match(await denial(host.write(join(proofgate.home, "policy.toml"))), /only the user may change/);
  });

  test(`${name}: unreadable input exits 2 with a reason, and a fault denies`, async () => {
    const { proofgate, host, send, passes, denial } = connect(name);
    const whole = JSON.stringify(host.shell("ls"));
    for (const input of ["", "not json", "[]", "{}", whole.slice(0, -1), JSON.stringify(host.shell(7)), "[".repeat(100_000)]) {
      const { code, stdout, stderr } = await send(input);
      assert.deepEqual([code, stdout], [2, ""], input.slice(0, 100));
      assert.match(stderr, /denied/);
    }
    writeFiles(proofgate.home, { "policy.toml": "[shipping]\nrequire_reciepts = true\n" });
    await passes(host.shell("ls"));
    assert.match(await denial(host.shell("rm -r legacy")), /policy\.toml, line 2: shipping\.require_reciepts is unknown/);
    writeFiles(proofgate.home, { "policy.toml": "", "config.toml": "=" });
    assert.equal((await send(host.shell("ls"))).code, 2);
  });

  if (name === "claude-code") continue;
  test(`${name}: a question is a denial, which the user's next message can lift once`, async () => {
    const { host, say, passes, denial } = connect(name);
    await say("Fix the parser.");
    const [approval] = (await denial(host.shell("git stash clear"))).match(/approve [0-9a-f]{8}/);
    await say(approval);
    await denial(host.shell("git reset --hard"));
    if (name === "cursor") await passes(host.event("preToolUse", { tool_name: "Shell", tool_input: { command: "git stash clear" }, cwd }));
    await passes(host.shell("git stash clear"));
    await denial(host.shell("git stash clear"));
    await say(approval);
    await say("No, wait.");
    await denial(host.shell("git stash clear"));
  });
}

test("another host's tool event is refused, and an event that needs no answer passes", async () => {
  const { send, passes } = connect("claude-code");
  assert.equal((await send(hosts.gemini("1").shell("ls"))).code, 2);
  await passes({ session_id: "1", hook_event_name: "SessionStart" });
});

test("a crash or a signal ends with exit code 2", async () => {
  for (const signal of ["SIGSEGV", "SIGTERM", "SIGALRM"]) {
    const child = installation().start(["hook", "codex"]);
    const isGuarded = () => BigInt("0x" + readFileSync(`/proc/${child.pid}/status`, "utf8").match(/SigCgt:\s*(\w+)/)[1]) >> 23n & 1n;
    await eventually(isGuarded, "the hook's signal handlers");
    child.kill(signal);
    const { code, stderr } = await child.done;
    assert.equal(code, 2);
    assert.match(stderr, /denied/);
  }
});

test("the record of a conversation holds no token, and a torn one grants nothing", async () => {
  const { proofgate, host, say, denial } = connect("codex");
  await say(`Delete legacy/. My token is ghp_${"a1".repeat(18)}`);
  const [record] = readdirSync(join(proofgate.home, "conversations")).map((name) => join(proofgate.home, "conversations", name));
  assert.doesNotMatch(readFileSync(record, "utf8"), /ghp_a1/);
  appendFileSync(record, '{"said":"Do not del');
  assert.match(await denial(host.shell("rm -r legacy")), /message of this conversation was lost/);
});
