import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { repository } from "./repository.mjs";
import { scratchFolder, writeFiles } from "./scratch.mjs";

export const top = resolve(import.meta.dirname, "../../..");
export const binary = resolve(process.env.PROOFGATE_BINARY ?? join(top, "build/proofgate"));

/** The path of an outside test file, and a value for node:test's `skip` option. */
export function shared(path) {
  const file = join(top, "../shared", path);
  return { file, skip: !existsSync(file) && `../shared/${path} is absent` };
}

/** The binary with a home of its own. It reaches neither GitHub nor a toolchain's download site. */
export class Proofgate {
  /** The URL of a PostgreSQL database for every instance from now on. */
  static database;

  constructor({ env = {}, config, home = scratchFolder("home"), command = [binary] } = {}) {
    this.home = home;
    this.command = command;
    this.mirror = env.PROOFGATE_GIT_MIRROR ?? scratchFolder("mirror");
    const inherited = Object.entries(process.env).filter(([name]) => !/^(PROOFGATE_|NODE_TEST_|NO_COLOR)/.test(name));
    this.env = {
      ...Object.fromEntries(inherited),
      PROOFGATE_HOME: home,
      PROOFGATE_DATABASE: Proofgate.database,
      PROOFGATE_GIT_MIRROR: this.mirror,
      NODEJS_ORG_MIRROR: "file:///no-downloads",
      GO_DOWNLOAD_MIRROR: "file:///no-downloads",
      RUSTUP_DIST_SERVER: "file:///no-downloads",
      ...env,
    };
    if (config !== undefined) writeFiles(home, { "config.toml": config });
  }

  /** The child process. Its `done` resolves to { code, signal, stdout, stderr }; `printed` is that so far. */
  start(args, { env = {}, ...options } = {}) {
    const [program, ...first] = this.command;
    const child = spawn(program, [...first, ...args], { env: { ...this.env, ...env }, ...options });
    child.printed = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream]?.setEncoding("utf8").on("data", (text) => (child.printed[stream] += text));
    }
    child.stdin?.on("error", () => {});
    child.done = new Promise((done, failed) => {
      child.on("error", failed).on("close", (code, signal) => done({ code, signal, ...child.printed }));
    });
    return child;
  }

  run(args, { input = "", ...options } = {}) {
    const child = this.start(args, options);
    child.stdin.end(input);
    return child.done;
  }

  /** Runs with --json; the result has the parsed output as `json`. */
  async json(args, options) {
    const result = await this.run([...args, "--json"], options);
    assert.notEqual(result.stdout, "", result.stderr);
    return { ...result, json: JSON.parse(result.stdout) };
  }

  /** Makes a token, and returns its secret. */
  async addToken(...args) {
    return (await this.json(["tokens", "add", ...args])).json.token;
  }

  /** Makes a repository in the mirror, and returns its URL. */
  publish(name, files) {
    repository(files, join(this.mirror, "acme", name));
    return `https://github.com/acme/${name}`;
  }

  /** The run object, after checking that the verdict is this one and that the exit code follows it. */
  async verify(source, verdict, args = [], options = {}) {
    const { code, json: run } = await this.json(["verify", source, ...args], options);
    if (run.verdict !== verdict) {
      const log = run.id ? (await this.run(["logs", run.id])).stdout.slice(0, 3000) : "";
      const why = run.report?.checks.map((check) => `${check.id} ${check.outcome}: ${check.summary}`).join("\n");
      assert.fail(`expected ${verdict}, got ${run.verdict}\n${why ?? JSON.stringify(run)}\n${log}`);
    }
    assert.equal(code, { PASS: 0, FAIL: 1, INCONCLUSIVE: 3 }[verdict]);
    return run;
  }
}

export const checkOf = (run, id) => run.report.checks.find((check) => check.id === id);

/** Polls until `condition` gives something truthy, and returns that. */
export async function eventually(condition, what = "the condition") {
  for (const end = Date.now() + 120_000; Date.now() < end; ) {
    const value = await condition();
    if (value) return value;
    await new Promise((wake) => setTimeout(wake, 25));
  }
  assert.fail(`gave up waiting for ${what}`);
}
