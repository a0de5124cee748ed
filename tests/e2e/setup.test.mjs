import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { binary, Proofgate } from "./support/proofgate.mjs";
import { link, scratchFolder, writeFiles } from "./support/scratch.mjs";

/** A user with these files in a HOME of their own, and none of our variables that name a host's folder. */
function user(files = {}, { env, command } = {}) {
  const home = writeFiles(scratchFolder("user"), files);
  const proofgate = new Proofgate({ command });
  proofgate.env = { PATH: process.env.PATH, HOME: home, ...env };
  const read = (path) => readFileSync(join(home, path), "utf8");
  const setup = async (...args) => {
    const result = await proofgate.json(["setup", ...args]);
    assert.equal(result.code, 0, result.stderr);
    return result.json;
  };
  return { home, proofgate, read, setup, json: (path) => JSON.parse(read(path)) };
}

const policy = ".config/proofgate/policy.toml";
const server = { command: binary, args: ["mcp"] };
/** Entries for the events at which the hook guards, which also have `guarding`, and for those that it only observes. */
const entries = (guarded, observed, hook, guarding) =>
  Object.fromEntries([
    ...guarded.map((event) => [event, [{ ...hook, ...guarding }]]),
    ...observed.map((event) => [event, [/^(stop|AfterAgent)$/i.test(event) ? waitingForProof(hook) : hook]]),
  ]);
const waitingForProof = ({ command, timeout }) => ({ command: command.replace(/120$/, "150"), timeout: (timeout / 120) * 150 });
const grouped = (matcher, events) =>
  Object.fromEntries(
    Object.entries(events).map(([event, [hook]]) => [event, [{ ...(event.includes("Tool") && { matcher }), hooks: [{ type: "command", ...hook }] }]]),
  );
const timed = (command, timeout = 120) => ({ command: `${command} --timeout 120`, timeout });

const hosts = {
  "claude-code": (command) => ({
    ".claude/settings.json": {
      hooks: grouped("*", entries(
        ["UserPromptSubmit", "PreToolUse"], ["SessionStart", "UserPromptExpansion", "PostToolUse", "PostToolUseFailure", "Stop"],
        timed(command), { onFailure: "block" },
      )),
    },
    ".claude.json": { mcpServers: { proofgate: server } },
  }),
  cursor: (command) => ({
    ".cursor/hooks.json": {
      version: 1,
      hooks: entries(
        ["beforeSubmitPrompt", "preToolUse", "beforeShellExecution", "beforeMCPExecution"],
        ["postToolUse", "postToolUseFailure", "afterShellExecution", "afterMCPExecution", "afterFileEdit", "afterAgentResponse", "stop"],
        timed(command), { failClosed: true },
      ),
    },
    ".cursor/mcp.json": { mcpServers: { proofgate: server } },
  }),
  codex: (command) => ({
    ".codex/hooks.json": { hooks: grouped("*", entries(["UserPromptSubmit", "PreToolUse"], ["SessionStart", "PostToolUse", "Stop"], timed(command))) },
  }),
  gemini: (command) => ({
    ".gemini/settings.json": {
      hooks: grouped(".*", entries(["BeforeAgent", "BeforeTool"], ["AfterTool", "AfterAgent"], timed(command, 120_000))),
      mcpServers: { proofgate: server },
    },
  }),
  windsurf: (command) => ({
    ".codeium/windsurf/hooks.json": {
      hooks: entries(
        ["pre_user_prompt", "pre_run_command", "pre_mcp_tool_use", "pre_write_code", "pre_read_code"],
        ["post_run_command", "post_mcp_tool_use", "post_write_code", "post_cascade_response"],
        { command }, { show_output: true },
      ),
    },
    ".codeium/windsurf/mcp_config.json": { mcpServers: { proofgate: server } },
  }),
  cline: () => ({ ".cline/data/settings/cline_mcp_settings.json": { mcpServers: { proofgate: server } } }),
};
const codexExtras = 'default_tools_approval_mode = "approve"\ntool_timeout_sec = 120\n';

test("the hook has no objection to any event that only tells what happened", async () => {
  const call = { tool_name: "Bash", tool_input: { command: "ls" }, tool_response: "", command: "ls", tool_info: { command_line: "ls", mcp_tool_name: "list", file_path: "a", response: "Done." } };
  for (const [host, filesOf] of Object.entries(hosts)) {
    const { home, proofgate } = user();
    const events = Object.keys(Object.values(filesOf(""))[0].hooks ?? {}).filter((event) => !/^(pre|before|UserPromptSubmit)/i.test(event));
    for (const event of events) {
      const details = /^(post|after)/i.test(event) ? call : { command_name: "release", command_args: "" };
      const payload = { hook_event_name: event, agent_action_name: event, session_id: "one", cwd: home, ...details };
      const { code, stdout, stderr } = await proofgate.run(["hook", host], { input: JSON.stringify(payload) });
      assert.deepEqual([event, code, stdout, stderr], [event, 0, host === "cursor" ? "{}\n" : "", ""]);
    }
  }
});

for (const [host, filesOf] of Object.entries(hosts)) {
  test(`${host}: shown, written, repeated and removed`, async () => {
    const { home, read, json, setup } = user();
    const files = Object.entries(filesOf(`${binary} hook ${host}`));
    const shown = await setup(host, "--dry-run");
    await setup(host, "--remove");
    assert.deepEqual(readdirSync(home), []);

    assert.deepEqual(await setup(host), { ...shown, written: true });
    for (const [path, content] of files) assert.deepEqual(json(path), content);
    assert.equal(read(policy), "[shipping]\nrequire_receipts = true\n");
    assert.deepEqual((await setup(host)).files.flatMap((file) => file.changes), []);

    await setup(host, "--remove");
    for (const [path] of files) assert.doesNotMatch(read(path), /proofgate|\[/);
    assert.ok(existsSync(join(home, policy)));
  });
}

const others = {
  zeta: "caf\u00e9 // no comment",
  hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "audit hook claude-code" }] }] },
  alpha: [1, {}],
};
const spellings = {
  "two spaces": `${JSON.stringify(others, null, 2)}\n`,
  "tabs and no last line end": JSON.stringify(others, null, "\t"),
  "one line": JSON.stringify(others),
  "four spaces, CRLF and a BOM": `\ufeff${JSON.stringify(others, null, 4)}\n`.replaceAll("\n", "\r\n"),
};
for (const [name, original] of Object.entries(spellings)) {
  test(`settings with ${name} keep their form, and come back byte for byte`, async () => {
    const { read, setup } = user({ ".claude/settings.json": original });
    await setup("claude-code");
    const text = read(".claude/settings.json");
    const value = JSON.parse(text.trim());
    assert.deepEqual([Object.keys(value), value.hooks.PreToolUse.length], [Object.keys(others), 2]);
    const indent = /\n(\s+)"/.exec(original)?.[1];
    const body = JSON.stringify(value, null, indent).replaceAll("\n", original.includes("\r") ? "\r\n" : "\n");
    assert.equal(text, original.replace(original.trim(), () => body));
    await setup("claude-code", "--remove");
    assert.equal(read(".claude/settings.json"), original);
  });
}

test("comments, spellings of numbers and half an emoji stay as they are", async () => {
  const original = '// mine\n{\n  "cut": "\\ud83d", /* "hooks": { */\n  "n": 1.50e30 // big\n}\n';
  const { read, setup } = user({ ".gemini/settings.json": original });
  await setup("gemini");
  assert.match(read(".gemini/settings.json"), /1\.50e30, \/\/ big\n {2}"hooks"/);
  await setup("gemini", "--remove");
  assert.equal(read(".gemini/settings.json"), original);
});

test("a linked file stays linked, with its mode", async () => {
  const { home, json, setup } = user({ "dotfiles/mcp.json": " \n", ".cursor/mcp.json": link("../dotfiles/mcp.json") });
  chmodSync(join(home, "dotfiles/mcp.json"), 0o664);
  await setup("cursor");
  assert.ok(lstatSync(join(home, ".cursor/mcp.json")).isSymbolicLink());
  assert.equal(statSync(join(home, "dotfiles/mcp.json")).mode & 0o777, 0o664);
  assert.deepEqual(json("dotfiles/mcp.json").mcpServers.proofgate, server);
});

test("old entries are brought up to date, and what the user put into them is kept and not shown", async () => {
  const old = { type: "command", command: "env PROOFGATE_HOME=/old '/old place/proofgate' hook claude-code" };
  const theirs = { type: "command", command: "audit" };
  const { proofgate, json } = user({
    ".claude/settings.json": { hooks: { UserPromptSubmit: [{ hooks: [old] }], PreToolUse: [{ matcher: "Bash", hooks: [old, theirs] }] } },
    ".claude.json": { mcpServers: { proofgate: { command: "/old", env: { PROOFGATE_HOME: "/old", PROOFGATE_JUDGE_KEY: "secret" } } } },
  });
  const { stdout } = await proofgate.run(["setup", "Claude-Code"]);
  assert.match(stdout, /\+ mcpServers\.proofgate\.command = /);
  assert.doesNotMatch(stdout, /secret/);
  const { hooks } = hosts["claude-code"](`${binary} hook claude-code`)[".claude/settings.json"];
  hooks.PreToolUse.unshift({ matcher: "Bash", hooks: [theirs] });
  assert.deepEqual(json(".claude/settings.json"), { hooks });
  assert.deepEqual(json(".claude.json").mcpServers.proofgate, { ...server, env: { PROOFGATE_JUDGE_KEY: "secret" } });
});

test("Codex's TOML keeps its comments", async () => {
  const original = '# mine\nmodel = "é" # best\nnote = """\n[mcp_servers.proofgate]\n"""\n\n[mcp_servers.docs]\ncommand = "d"\n';
  const fromWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  for (const form of [(text) => text, fromWindows, (text) => text.trimEnd(), (text) => fromWindows(text).trimEnd()]) {
    const { read, setup } = user({ ".codex/config.toml": form(original) });
    assert.match((await setup("codex")).notes.join(), /\/hooks/);
    assert.equal(read(".codex/config.toml"), form(`${original}\n[mcp_servers.proofgate]\nargs = ["mcp"]\ncommand = "${binary}"\n${codexExtras}`));
    await setup("codex", "--remove");
    assert.equal(read(".codex/config.toml"), form(original));
  }
});

test("an entry in Codex's TOML is updated where it stands", async () => {
  const home = scratchFolder();
  const entry = (command, env) => `[mcp_servers."proofgate"]\ncommand = ${command} # here\nargs = [\n  "mcp",\n]\n${codexExtras}${env}\n\n[tui]\n`;
  const envs = {
    'env = { KEY = "é" }': `env = { PROOFGATE_HOME = "${home}", KEY = "é" }`,
    '[mcp_servers.proofgate.env]\nKEY = "k"': `[mcp_servers.proofgate.env]\nKEY = "k"\nPROOFGATE_HOME = "${home}"`,
    'env.KEY = "k"': `env.KEY = "k"\nenv.PROOFGATE_HOME = "${home}"`,
  };
  for (const [before, after] of Object.entries(envs)) {
    const { proofgate, read, setup } = user({ ".codex/config.toml": entry("'/é/old'", before) });
    await proofgate.run(["setup", "codex"], { env: { PROOFGATE_HOME: home } });
    assert.equal(read(".codex/config.toml"), entry(`"${binary}"`, after));
    await setup("codex");
    assert.equal(read(".codex/config.toml"), entry(`"${binary}"`, before));
    await setup("codex", "--remove");
    assert.equal(read(".codex/config.toml"), "\n[tui]\n");
  }
});

test("the policy gains one line, and a written false stands", async () => {
  const policies = {
    "# mine": "# mine\n\n[shipping]\nrequire_receipts = true",
    "[shipping] # mine\r\n\r\n[spending]\r\n": "[shipping] # mine\r\nrequire_receipts = true\r\n\r\n[spending]\r\n",
    "shipping = {}\n": "shipping = { require_receipts = true }\n",
    "shipping.require_receipts = false\n": "shipping.require_receipts = false\n",
  };
  for (const [before, after] of Object.entries(policies)) {
    const { read, setup } = user({ [policy]: before });
    const { notes } = await setup("cline");
    assert.equal(read(policy), after);
    assert.equal(/require_receipts = false/.test(notes.join()), before === after);
  }
});

test("one file that cannot be changed safely stops all changes", async () => {
  const cases = [
    [".claude.json", '{"a": 1,}', /line 1/],
    [".claude.json", '{"a": 1} // note', /not valid JSON/],
    [".claude.json", '{"mcpServers": {}, "mcpServers": {}}', /appears twice/],
    [".claude.json", '{"mcpServers": []}', /mcpServers must be an object/],
    [".claude.json", "[]", /one object/],
    [".claude.json", Buffer.from("\ufeff{}", "utf16le"), /UTF-8/],
    [".claude.json", link("gone"), /link to gone/],
    [".claude.json", link("."), /not a regular file/],
    [".claude.json", "{}", /read-only/, 0o444],
    [".claude/settings.json", '{"hooks": {"PreToolUse": {}}}', /hooks\.PreToolUse must be a list/],
    [policy, "\n[shipping\n", /line 2/],
  ];
  for (const [path, content, cause, mode] of cases) {
    const { home, proofgate } = user({ [path]: content });
    if (mode) chmodSync(join(home, path), mode);
    const state = () => execFileSync("find", [home, "-printf", "%p %i %s %T@\n"], { encoding: "utf8" });
    const before = state();
    const { code, stderr } = await proofgate.run(["setup", "claude-code"]);
    assert.deepEqual([code, state()], [2, before]);
    assert.match(stderr, cause);
    assert.ok(stderr.includes(join(home, path)), stderr);
  }
});

test("the entries start a binary and a home with awkward names, directly and as ssh would", async () => {
  const program = join(scratchFolder(`it's a=b "$HOME" é`), "proofgate");
  copyFileSync(binary, program);
  const home = scratchFolder("my `home`");
  const { json, setup } = user({}, { command: [program], env: { PROOFGATE_HOME: home } });
  await setup("cursor");
  assert.ok(existsSync(join(home, "policy.toml")));

  const overSsh = JSON.parse((await setup("cursor", "--ssh", "me@box")).entry).mcpServers.proofgate;
  assert.deepEqual([overSsh.command, overSsh.args.at(-2)], ["ssh", "me@box"]);
  for (const entry of [json(".cursor/mcp.json").mcpServers.proofgate, { command: "sh", args: ["-c", overSsh.args.at(-1)] }]) {
    const client = new Client({ name: "proofgate-tests", version: "1.0.0" });
    await client.connect(new StdioClientTransport({ ...entry, env: { ...entry.env, HOME: scratchFolder() } }));
    assert.equal(client.getServerVersion().name, "proofgate");
    await client.close();
  }

  writeFiles(join(program, ".."), { proofgate: '#!/bin/sh\nprintf "%s\\n" "$PROOFGATE_HOME" "$@"\n' });
  const { command } = json(".cursor/hooks.json").hooks.preToolUse[0];
  assert.equal(execFileSync("sh", ["-c", command], { encoding: "utf8" }), `${home}\nhook\ncursor\n--timeout\n120\n`);
});

test("hosts on other systems get an entry to paste, and a host's own variables are followed", async () => {
  const elsewhere = scratchFolder();
  const { home, proofgate, setup } = user({}, { env: { WSL_DISTRO_NAME: "Debian", CLAUDE_CONFIG_DIR: elsewhere } });
  assert.deepEqual(JSON.parse((await setup("claude-desktop")).entry).mcpServers.proofgate, {
    command: "wsl.exe",
    args: ["--distribution", "Debian", "--exec", binary, "mcp"],
  });
  assert.match((await setup("codex", "--wsl")).entry, /^\[mcp_servers\.proofgate\]\n/);
  await setup("claude-code");
  assert.deepEqual([readdirSync(home), readdirSync(elsewhere)], [[".config"], [".claude.json", "settings.json"]]);
  for (const args of [["emacs"], ["claude-desktop", "--remove"], ["cursor", "--ssh=-oX"], ["cursor", "--wsl", "--ssh", "box"]]) {
    assert.equal((await proofgate.run(["setup", ...args])).code, 2);
  }
});
