import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import yaml from "js-yaml";
import { binary, top } from "./proofgate.mjs";
import { scratchFolder, writeFiles } from "./scratch.mjs";
import { evaluate, expand, expandAll, holds, readOutputs, workflowCommands } from "./workflow-syntax.mjs";

export const action = yaml.load(readFileSync(join(top, "action.yml"), "utf8"));

// GitHub's runners are not root.
const account = process.getuid() === 0 ? { uid: 61234, gid: 61234 } : {};
const own = (folder) => account.uid && execFileSync("chown", ["-R", "--no-dereference", `${account.uid}:${account.gid}`, folder]);
const pathFolders = process.env.PATH.split(":").filter(existsSync);
const bubblewrap = pathFolders.map((folder) => join(folder, "bwrap")).find(existsSync);

// They write down their calls. The real ones are not in the runner's PATH.
const standIn = (body) => `#!/bin/sh\necho "\${0##*/} $*" >>"$RUNNER_TEMP/calls"\n${body}\n`;
const systemPrograms = {
  sudo: standIn('shift; exec "$@"'),
  sysctl: standIn('echo "$RESTRICTS_USER_NAMESPACES"'),
  apparmor_parser: standIn('cat >"$RUNNER_TEMP/profile"'),
  "apt-get": standIn(`case "$*" in *install*bubblewrap) ln -s ${bubblewrap} "$HOME/bin" ;; esac`),
};

/**
 * A GitHub-hosted runner, as GitHub documents it, for one repository of a `GitHub`. Each job gets a new machine with the
 * same paths and no bubblewrap, and runs the steps of action.yml. Only the build, which takes minutes, is a stand-in.
 */
export class ActionsRunner {
  machine = scratchFolder("runner");
  temp = join(this.machine, "_temp");
  actionPath = scratchFolder("action");
  /** { ref, key, path, archive }, the newest first. */
  caches = [];
  #programs = scratchFolder("bin");

  constructor(github, repository, { token, env = {} }) {
    Object.assign(this, { github, repository, token, env });
    this.workspace = join(this.machine, repository.split("/")[1]);
    for (const path of ["action.yml", "scripts/action", "packaging/apparmor-profile"]) cpSync(join(top, path), join(this.actionPath, path), { recursive: true });
    const built = join(scratchFolder(), "proofgate");
    copyFileSync(binary, built);
    writeFiles(this.actionPath, { "scripts/build": standIn(`mkdir -p "${this.actionPath}/build" && ln -sf ${built} "${this.actionPath}/build"`) });
    own(this.actionPath);
    writeFiles(this.#programs, systemPrograms);
    const taken = new Set([...Object.keys(systemPrograms), "bwrap", "micromamba", "conda"]);
    for (const folder of pathFolders) {
      for (const name of readdirSync(folder).filter((name) => !taken.has(name))) {
        symlinkSync(join(folder, name), join(this.#programs, name));
        taken.add(name);
      }
    }
  }

  /**
   * Runs actions/checkout and then the action, or only its steps up to the id `until`. An event is
   * { name, ref, sha, payload }. `checkout` has that action's inputs, or is false.
   */
  async job(event, inputs = {}, { checkout = {}, env = {}, umask = "022", until } = {}) {
    execFileSync("sh", ["-c", 'chmod -R u+rwX "$0" && rm -rf "$0"/*', this.machine]);
    writeFiles(this.temp, { calls: "" });
    for (const folder of [this.workspace, join(this.machine, "bin")]) mkdirSync(folder);
    own(this.machine);
    this.umask = umask;
    this.jobEnv = {
      PATH: `${this.machine}/bin:${this.#programs}`, HOME: this.machine, CI: "true", GITHUB_ACTIONS: "true",
      GITHUB_EVENT_NAME: event.name, GITHUB_REF: event.ref, GITHUB_SHA: event.sha, GITHUB_REPOSITORY: this.repository,
      GITHUB_SERVER_URL: this.github.url, GITHUB_WORKSPACE: this.workspace, GITHUB_ACTION_PATH: this.actionPath,
      RUNNER_OS: "Linux", RUNNER_TEMP: this.temp, ImageOS: "ubuntu24", ImageVersion: "20260105.1", RESTRICTS_USER_NAMESPACES: "1",
      PROOFGATE_GIT_MIRROR: this.github.url, NODEJS_ORG_MIRROR: "file:///no-downloads", ...this.env, ...env,
    };
    if (checkout) await this.#checkOut(event, checkout);
    const job = await this.#runSteps(event, inputs, until);
    return { ...job, calls: readFileSync(join(this.temp, "calls"), "utf8").split("\n").filter(Boolean) };
  }

  /** Runs a script as `shell: bash` does, in the last job's workspace. */
  async shell(script, env = {}) {
    writeFiles(this.temp, { "step.sh": script });
    const command = `umask ${this.umask} && exec bash --noprofile --norc -eo pipefail "$0"`;
    const child = spawn("bash", ["-c", command, join(this.temp, "step.sh")], { cwd: this.workspace, env: { ...this.jobEnv, ...env }, stdio: ["ignore", "pipe", "pipe"], ...account });
    this.stepProcess = child.pid;
    const printed = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) child[stream].setEncoding("utf8").on("data", (text) => (printed[stream] += text));
    const [code] = await once(child, "close");
    return { code, ...printed };
  }

  async #succeed(script, env) {
    const { code, stderr } = await this.shell(script, env);
    assert.equal(code, 0, stderr);
  }

  async #runSteps(event, given, until) {
    const job = { failed: false, log: "", summary: "", commands: [] };
    const github = { token: this.token, server_url: this.github.url, event: { repository: { default_branch: "main" }, ...event.payload } };
    for (const name of Object.keys(given)) assert.ok(name in action.inputs, `no input ${name}`);
    const defaults = Object.fromEntries(Object.entries(action.inputs).map(([name, input]) => [name, expand(input.default, { github })]));
    const context = { github, runner: { temp: this.temp }, inputs: { ...defaults, ...given }, steps: {}, success: () => !job.failed, cancelled: () => false };
    for (const step of action.runs.steps) {
      let result = { outcome: "skipped", outputs: {} };
      if (holds(step.if, context)) result = await (step.uses ? this.#useCache(step.uses, expandAll(step.with, context), event.ref) : this.#runStep(step, context, job));
      if (step.id) context.steps[step.id] = result;
      job.failed ||= result.outcome === "failure";
      if (until && step.id === until) break;
    }
    const outputs = Object.entries(action.outputs).map(([name, { value }]) => [name, evaluate(value.slice(3, -2), context) ?? ""]);
    return { ...job, outputs: Object.fromEntries(outputs), steps: context.steps };
  }

  async #runStep(step, context, job) {
    assert.equal(step.shell, "bash");
    const files = writeFiles(scratchFolder("step"), { output: "", summary: "" });
    own(files);
    const env = { ...expandAll(step.env, context), GITHUB_OUTPUT: join(files, "output"), GITHUB_STEP_SUMMARY: join(files, "summary") };
    const { code, stdout, stderr } = await this.shell(expand(step.run, context), env);
    const commands = [stdout, stderr].flatMap(workflowCommands);
    const summary = readFileSync(env.GITHUB_STEP_SUMMARY);
    assert.ok(summary.length <= 1 << 20, "GitHub drops a summary of more than 1 MiB");
    for (const level of ["error", "warning", "notice"]) assert.ok(commands.filter(({ name }) => name === level).length <= 10, `GitHub drops the 11th ${level}`);
    job.log += stdout + stderr;
    job.summary += summary;
    job.commands.push(...commands);
    return { outcome: code === 0 ? "success" : "failure", outputs: readOutputs(readFileSync(env.GITHUB_OUTPUT, "utf8")) };
  }

  // A cache never changes, and is seen by the ref that saved it. The default branch's are seen by all.
  async #useCache(name, { path, key, "restore-keys": prefixes = "" }, ref) {
    const [, verb] = name.match(/^actions\/cache\/(restore|save)@/);
    const seenBy = (scope) => this.caches.filter((cache) => cache.ref === scope && cache.path === path);
    if (verb === "save") {
      if (!existsSync(path) || seenBy(ref).some((cache) => cache.key === key)) assert.fail(`a warning: ${key} could not be saved`);
      const archive = join(scratchFolder(), "cache.tar");
      own(join(archive, ".."));
      await this.#succeed(`tar --posix -cf ${archive} -P -C ${this.workspace} ${relative(this.workspace, path)}`);
      this.caches.unshift({ ref, key, path, archive });
      return { outcome: "success", outputs: {} };
    }
    const starts = [key, ...prefixes.split("\n").filter(Boolean)];
    const [found] = [ref, "refs/heads/main"].flatMap((scope) => starts.flatMap((start) => seenBy(scope).filter((cache) => cache.key.startsWith(start))));
    if (found) await this.#succeed(`tar -xf ${found.archive} -P -C ${this.workspace}`);
    return { outcome: "success", outputs: found ? { "cache-hit": String(found.key === key), "cache-matched-key": found.key } : {} };
  }

  #checkOut({ ref, sha }, { "fetch-depth": depth = 1, "persist-credentials": persists = true, filter, path = ".", ref: chosen = sha }) {
    const header = `http.${this.github.url}/.extraheader`;
    const refspecs = `+${chosen}:${ref.replace(/^refs\/(heads\/)?/, (_, isBranch) => (isBranch ? "refs/remotes/origin/" : "refs/remotes/"))}`;
    return this.#succeed(`git init --quiet ${path} && cd ${path}
      git remote add origin ${this.github.url}/${this.repository} && git config gc.auto 0
      git config ${header} "AUTHORIZATION: basic ${btoa(`x-access-token:${this.token}`)}"
      git fetch --no-tags ${filter ? `--filter=${filter}` : ""} ${depth ? `--depth=${depth} origin` : "origin '+refs/heads/*:refs/remotes/origin/*'"} ${refspecs}
      git checkout --force ${chosen}
      ${persists ? "" : `git config --unset ${header}`}`);
  }
}
