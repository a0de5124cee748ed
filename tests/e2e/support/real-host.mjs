import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { binary, Proofgate, top } from "./proofgate.mjs";
import { link, scratchFolder, writeFiles } from "./scratch.mjs";
import { scriptedModel } from "./scripted-model.mjs";

execFileSync(join(top, "scripts/setup-hosts"), { stdio: "pipe" });
const hostPrograms = join(top, "build/tools/hosts/node_modules/.bin");

const MODEL_PORT = "8765";
/** Where the scripted model is, inside a RealHost's network. */
export const modelUrl = `http://127.0.0.1:${MODEL_PORT}`;
export const madeUpKey = "made-up-key-0123456789";

// Without the second and third lines it waits for its maker's servers before it exits.
const codexProvider = `model_provider = "scripted"
analytics.enabled = false
features.plugins = false

[model_providers.scripted]
name = "Scripted"
base_url = "${modelUrl}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`;

/** How each host is pointed at the scripted model, and the arguments for one headless turn with every tool allowed. */
const hosts = {
  "claude-code": {
    program: "claude",
    env: { ANTHROPIC_BASE_URL: modelUrl, ANTHROPIC_API_KEY: madeUpKey, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    files: {},
    turn: (resumes) => ["-p", "--allowedTools", "Bash,Edit,Write,mcp__proofgate", ...(resumes ? ["--continue"] : [])],
  },
  codex: {
    program: "codex",
    env: { SCRIPTED_KEY: madeUpKey },
    files: { ".codex/config.toml": codexProvider },
    // Later models reach their tools only through JavaScript.
    turn: (resumes) => ["exec", "--dangerously-bypass-hook-trust", "-s", "danger-full-access", "-m", "gpt-5.5", ...(resumes ? ["resume", "--last"] : []), "-"],
  },
  gemini: {
    program: "gemini",
    env: { GOOGLE_GEMINI_BASE_URL: modelUrl, GEMINI_API_KEY: madeUpKey, GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true" },
    files: { ".gemini/settings.json": { security: { auth: { selectedType: "gemini-api-key" } }, privacy: { usageStatisticsEnabled: false } } },
    turn: (resumes) => ["--approval-mode", "yolo", "-m", "flash", ...(resumes ? ["--resume", "latest"] : [])],
  },
};
export const hostNames = Object.keys(hosts);

/** The least reply that fits a schema, with the first value of each enum, and `given` for members of those names. */
export function replyFitting(schema, given = {}) {
  if (schema.enum) return schema.enum[0];
  if (schema.type !== "object") return { string: "", integer: 0, number: 0, boolean: false, array: [] }[schema.type] ?? null;
  return Object.fromEntries(Object.entries(schema.properties).map(([name, inner]) => [name, given[name] ?? replyFitting(inner, given)]));
}

/**
 * A pinned copy of a real agent host, and a Proofgate, for a user with a home of their own. Both run with a clean
 * environment, in a network that holds only a scripted model.
 */
export class RealHost {
  /** Answers what the host is asked as Proofgate's judge; scriptedModel has the forms. It starts by passing everything. */
  judge = (request) => ({ json: replyFitting(request.schema) });
  /** For the host, after those of each turn. */
  moreArguments = [];
  #steps = [];
  #hasSpoken = false;

  /** `files` go into the user's home, and `folder` is where the host works. */
  static async start(name, { files = {}, env = {}, folder = scratchFolder("work") } = {}) {
    const host = Object.assign(new RealHost(), { name, folder, home: writeFiles(scratchFolder("user"), { ...hosts[name].files, ...files }) });
    host.model = await scriptedModel((request) => host.#answer(request));
    const tools = writeFiles(scratchFolder("bin"), { node: link(process.execPath), proofgate: link(binary) });
    host.env = { HOME: host.home, PATH: `${hostPrograms}:${tools}:/usr/bin:/bin`, TMPDIR: scratchFolder("tmp"), SHELL: "/bin/bash", ...hosts[name].env, ...env };
    host.proofgate = host.program(binary);
    return host;
  }

  #answer(request) {
    if (request.raw.includes("BEGIN MATERIAL")) return this.judge(request);
    // A host's side requests, such as for a title, have no tools.
    return (request.tools.length > 0 && this.#steps.shift()) || { text: "Done." };
  }

  /** What the host was asked as a judge. */
  get questions() {
    return this.model.requests.filter((request) => request.raw.includes("BEGIN MATERIAL"));
  }

  /** Any program of this user's, with the methods of a Proofgate. The machine's own settings for hosts are hidden. */
  program(path) {
    const hidden = ["/etc/claude-code", "/etc/codex", "/etc/gemini-cli"].filter(existsSync).flatMap((folder) => ["--tmpfs", folder]);
    const bridge = [process.execPath, join(import.meta.dirname, "model-bridge.mjs"), MODEL_PORT, this.model.socket];
    const command = ["bwrap", "--dev-bind", "/", "/", ...hidden, "--unshare-net", "--die-with-parent", "--chdir", this.folder, ...bridge, path];
    return Object.assign(new Proofgate({ command }), { env: this.env, home: undefined });
  }

  /** Runs `proofgate setup` for this host. */
  async setup(...args) {
    const { code, stderr } = await this.proofgate.run(["setup", this.name, ...args]);
    assert.equal(code, 0, stderr);
    return this;
  }

  /**
   * One headless turn, which goes on from the last. The model answers with `steps`, one after the other, and then
   * with "Done.". `args` replaces the host's arguments. Gives { stdout, stderr, told }, where `told` is the text of the
   * agent's last request, with its tools' results in it. Every host exits 0 after a denial, so assert on effects.
   */
  async hears(prompt, steps = [], args = hosts[this.name].turn(this.#hasSpoken)) {
    this.#steps = [...steps];
    this.#hasSpoken = true;
    const result = await this.program(hosts[this.name].program).run([...args, ...this.moreArguments], { input: prompt });
    assert.deepEqual([result.code, this.#steps], [0, []], result.stdout + result.stderr);
    const turns = this.model.requests.filter((request) => request.tools.length > 0 && !this.questions.includes(request));
    return { ...result, told: turns.at(-1)?.raw };
  }
}
