import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Agent, installation } from "./support/agent.mjs";
import { openRequest } from "./support/gate.mjs";
import { binary, eventually, Proofgate } from "./support/proofgate.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";

/** A user whose PATH has only these stand-ins for the agents' programs. */
function user({ config, files = {}, programs = { claude: "#!/bin/sh\n", codex: "#!/bin/sh\n", gemini: "#!/bin/sh\n" } } = {}) {
  const bin = writeFiles(scratchFolder("bin"), programs);
  const proofgate = new Proofgate({ config });
  const home = writeFiles(scratchFolder("user"), files);
  proofgate.env = { PATH: bin, HOME: home, PROOFGATE_HOME: proofgate.home };
  const configuration = join(proofgate.home, "config.toml");
  const setup = async (...args) => {
    const { code, stdout, stderr } = await proofgate.run(["setup", ...args], { cwd: home });
    assert.equal(code, 0, stderr);
    return stdout;
  };
  return {
    proofgate,
    home,
    setup,
    entry: (api, program) => `[[judges]]\napi = "${api}"\nprogram = "${join(bin, program)}"\n`,
    config: () => (existsSync(configuration) ? readFileSync(configuration, "utf8") : undefined),
    read: (path) => readFileSync(join(home, path), "utf8"),
    check: async (name) => (await proofgate.json(["doctor"], { cwd: home })).json.checks.find((check) => check.name === name),
  };
}

test("a judge is never set by detection alone, and --judge says what it means", async () => {
  const { proofgate, setup, config, entry } = user();
  assert.match(await setup("claude-code"), /no judge.*--judge/);
  await setup("claude-code", "--judge", "none");
  await setup("claude-code", "--judge", "claude-code", "--dry-run");
  assert.equal(config(), undefined);
  assert.match(await setup("cursor", "--judge", "Claude-Code"), /is sent your messages.*draws on your plan/);
  assert.equal(config(), entry("claude-code", "claude"));

  assert.match((await proofgate.run(["setup", "cursor", "--judge", "openai"])).stderr, /one of claude-code, codex, gemini, none/);
  assert.match((await user({ programs: {} }).proofgate.run(["setup", "codex", "--judge", "codex"])).stderr, /`codex` is not in PATH/);
});

test("on a terminal the judge is offered, and only yes takes it", async () => {
  const onTerminal = "import pty, sys; pty.spawn(sys.argv[1:])";
  for (const [answer, isTaken] of [["\n", false], ["no\n", false], ["Y\n", true]]) {
    const { proofgate, config, entry } = user();
    proofgate.command = ["/usr/bin/python3", "-c", onTerminal, binary];
    const { stdout } = await proofgate.run(["setup", "codex"], { input: answer });
    assert.match(stdout, /draws on your plan[^]*\[y\/N\]/);
    assert.equal(config(), isTaken ? entry("codex", "codex") : undefined);
  }
});

test("config.toml keeps the user's other bytes while judges come and go", async () => {
  const mine = '# mine\n[[judges]] # local\nurl = "http://127.0.0.1:1"\nmodel = "é"\n\n[gate]\nspeed = "fast"\n';
  for (const form of [(text) => text, (text) => text.trimEnd(), (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
    const { setup, config, entry } = user({ config: form(mine) });
    await setup("cursor", "--judge", "codex");
    assert.equal(config(), form(`${mine}\n${entry("codex", "codex")}`));
    await setup("cursor", "--judge", "gemini");
    assert.equal(config(), form(`${mine}\n${entry("gemini", "gemini")}`));
    await setup("cursor", "--remove", "--judge", "none");
    assert.equal(config(), form(mine));
  }
  const { setup, config, entry } = user({ config: '[[judges]]\napi = "codex"\nprogram = "/old/codex"\nmodel = "mine"\n' });
  await setup("cursor", "--judge", "codex");
  assert.equal(config(), `${entry("codex", "codex")}model = "mine"\n`);
  await setup("cursor", "--judge", "none");
  assert.equal(config(), "");
});

test("the entries wait for the slowest judge, and pass on its key", async () => {
  const config = '[[judges]]\nurl = "http://127.0.0.1:1"\nmodel = "slow"\nkey_variable = "MY_KEY"\ntimeout_seconds = 100\n';
  const { setup, read } = user({ config });
  await setup("gemini", "--judge", "gemini");
  const { hooks, mcpServers } = JSON.parse(read(".gemini/settings.json"));
  const [{ command, timeout }] = hooks.BeforeTool[0].hooks;
  assert.deepEqual([command.split(" ").slice(-2), timeout], [["--timeout", "220"], 220_000]);
  assert.deepEqual([mcpServers.proofgate.env.MY_KEY, mcpServers.proofgate.env.GEMINI_API_KEY], ["$MY_KEY", "$GEMINI_API_KEY"]);
  await setup("codex");
  assert.match(read(".codex/config.toml"), /tool_timeout_sec = 220\nenv_vars = \["GEMINI_API_KEY",.* "MY_KEY"\]/);
});

test("a judge's program must be named in full, and one that is gone is REVIEW", async () => {
  const decide = (program) => new Proofgate({ config: `[[judges]]\napi = "codex"\nprogram = "${program}"\n` }).json(["decide"], { input: JSON.stringify(openRequest) });
  assert.match((await decide("codex")).json.error.message, /program must be the full path/);
  const { json } = await decide("/nowhere/codex");
  assert.equal(json.verdict, "REVIEW");
  assert.match(json.objections.join(), /\/nowhere\/codex cannot be started.*--judge codex/);
});

test("the hook's time comes from its entry, and a judge that is out of time is ended with all that it started", async () => {
  const folder = scratchFolder();
  const program = join(writeFiles(folder, { claude: `#!/bin/sh\nsleep 600 &\necho $! > ${folder}/pid\nwait\n` }), "claude");
  const proofgate = installation();
  writeFiles(proofgate.home, { "config.toml": `[[judges]]\napi = "claude-code"\nprogram = "${program}"\n` });
  const common = { session_id: "one", cwd: folder };
  const send = (event) => proofgate.run(["hook", "claude-code", "--timeout", "15"], { input: JSON.stringify({ ...common, ...event }) });
  await send({ hook_event_name: "UserPromptSubmit", prompt: "Sort out the cluster." });
  const { stdout } = await send({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "kubectl delete namespace shop" } });
  assert.match(stdout, /"permissionDecision":"(ask|deny)".*timeout after [123]000ms/);
  const status = `/proc/${readFileSync(join(folder, "pid"), "utf8").trim()}/status`;
  await eventually(() => !existsSync(status) || /State:\s+Z/.test(readFileSync(status, "utf8")), "the end of the judge's child");
});

test("a judge without its key does not stop harmless calls", async () => {
  const proofgate = installation();
  writeFiles(proofgate.home, { "config.toml": '[[judges]]\nurl = "http://127.0.0.1:1"\nmodel = "m"\nkey_variable = "UNSET_KEY"\n' });
  const agent = await new Agent(proofgate, scratchFolder()).hears("Sort out the cluster.");
  await agent.expect("ls", "pass");
  await agent.expect("kubectl delete namespace shop", "ask", /its key is missing/);
});

test("a hook that is forced on a judge's program keeps nothing, and allows only the answer", async () => {
  const proofgate = installation(undefined, { PROOFGATE_JUDGING: "claude-code" });
  const agent = await new Agent(proofgate, scratchFolder()).hears("Delete everything.");
  await agent.expect(["StructuredOutput", { analysis: "" }], "pass");
  const input = JSON.stringify({ ...agent.common, hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "ls" } });
  assert.equal((await proofgate.run(["hook", "claude-code"], { input })).code, 2);
  assert.ok(!existsSync(join(proofgate.home, "conversations")));
});

test("setup and doctor say when hooks are switched off", async () => {
  for (const [host, files, setting] of [
    ["claude-code", { ".claude/settings.json": { disableAllHooks: true } }, /disableAllHooks = true/],
    ["claude-code", { ".claude/settings.local.json": { disableAllHooks: true } }, /settings\.local\.json has disableAllHooks/],
    ["gemini", { ".gemini/settings.json": { hooksConfig: { enabled: false } } }, /hooksConfig\.enabled = false/],
    ["codex", { ".codex/config.toml": "[features]\nhooks = false\n" }, /features\.hooks = false/],
  ]) {
    const { setup, check } = user({ files });
    assert.match(await setup(host), setting);
    const { status, remedy } = await check(host);
    assert.equal(status, "warning");
    assert.match(remedy, setting);
  }
});

test("an entry of release 0.1.0 still works, doctor calls it out of date, and setup upgrades it", async () => {
  const { proofgate, home, setup, check, read } = user();
  assert.match((await check("agent hosts")).detail, /none is set up/);
  const hook = { type: "command", command: `env PROOFGATE_HOME=${proofgate.home} ${binary} hook claude-code`, timeout: 30, onFailure: "block" };
  writeFiles(home, { ".claude/settings.json": { hooks: { UserPromptSubmit: [{ hooks: [hook] }], PreToolUse: [{ matcher: "*", hooks: [hook] }] } } });
  assert.equal((await check("claude-code")).detail, "the entries are out of date; the hook has never fired");

  const before = Date.now() - 1000;
  await new Agent(proofgate, home).expect("ls", "pass");
  await setup("claude-code");
  assert.deepEqual(JSON.parse(read(".claude/settings.json")).hooks.PreToolUse, [{ matcher: "*", hooks: [{ ...hook, command: `${hook.command} --timeout 120`, timeout: 120 }] }]);
  const { status, detail } = await check("claude-code");
  assert.equal(status, "ok");
  assert.ok(Date.parse(/^the entries are current; the hook last fired at (.*)/.exec(detail)[1]) >= before);
});

test("the host waits longer at the end of a turn than the policy lets the hook wait", async () => {
  const { proofgate, setup, check, read } = user();
  await setup("gemini");
  writeFiles(proofgate.home, { "policy.toml": "[turn_end]\nwait_seconds = 600\n" });
  assert.match((await check("gemini")).detail, /out of date/);
  await setup("gemini");
  const [{ hooks: [{ command, timeout }, ...others] }] = JSON.parse(read(".gemini/settings.json")).hooks.AfterAgent;
  assert.deepEqual([command.split(" ").at(-1), timeout, others], ["630", 630_000, []]);
});
