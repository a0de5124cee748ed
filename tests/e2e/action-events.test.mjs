// The action's first steps, which need no run: which commits an event stands for, and what is refused.
import assert from "node:assert/strict";
import test from "node:test";
import { ActionsRunner } from "./support/actions-runner.mjs";
import { commitOn } from "./support/changes.mjs";
import { pullRequestEvent, pushEvent } from "./support/github-events.mjs";
import { GitHub } from "./support/github.mjs";
import { commit, git } from "./support/repository.mjs";
import { writeFiles } from "./support/scratch.mjs";

const token = "ghs_tokenOfTheJob";
const github = await GitHub.start();
const folder = github.publish("acme/notes", { notes: "first" }, token);
const runner = new ActionsRunner(github, "acme/notes", { token });
const none = "0".repeat(40);

const child = (...parents) => git(folder, "commit-tree", `${parents[0]}^{tree}`, ...parents.flatMap((id) => ["-p", id]), "-m", `${child.count++}`);
child.count = 0;
const after = (start, count) => Array.from({ length: count }).reduce((parent) => child(parent), start);
const setBranch = (name, id) => git(folder, "update-ref", `refs/heads/${name}`, id);

const root = git(folder, "rev-parse", "main");
const forkPoint = commit(folder, { notes: "second" });
const topic = commitOn(folder, forkPoint, { notes: "third" });

async function commitsOf(event, checkout = {}) {
  const { failed, log, outputs } = await runner.job(event, {}, { checkout, until: "commits" });
  assert.equal(failed, false, log);
  const whole = await runner.shell(`git -c protocol.allow=never archive ${outputs.base} && git -c protocol.allow=never archive ${outputs.change}`);
  assert.equal(whole.code, 0, whole.stderr);
  return [outputs.base, outputs.change];
}

async function refusalOf(event, inputs, options) {
  const { failed, outputs, commands, summary, calls } = await runner.job(event, inputs, options);
  assert.deepEqual([failed, outputs.verdict, outputs.attestation, calls, commands.length], [true, "INCONCLUSIVE", "", [], 1]);
  assert.ok(summary.includes(commands[0].message));
  return commands[0].message;
}

test("a pull request's merge base is found from any checkout, which stays as it was", async () => {
  setBranch("main", after(forkPoint, 20));
  const event = pullRequestEvent(folder, 1, topic);
  // As when the job is run again after the merge.
  setBranch("main", event.sha);
  const checkouts = [{}, { "persist-credentials": false }, { ref: topic }, { filter: "blob:none" }, { "fetch-depth": 0, filter: "blob:none" }, { "fetch-depth": 0 }];
  for (const checkout of checkouts) assert.deepEqual(await commitsOf(event, checkout), [forkPoint, topic], JSON.stringify(checkout));
  const { stdout } = await runner.shell("git rev-parse HEAD --is-shallow-repository && git status --porcelain");
  assert.equal(stdout, `${event.sha}\nfalse\n`);
});

test("a pull request that merged main starts there, though its event and a shallow history show an older commit", async () => {
  const merged = after(forkPoint, 2);
  const head = child(topic, merged);
  setBranch("main", child(after(merged, 20), child(forkPoint)));
  assert.deepEqual(await commitsOf(pullRequestEvent(folder, 2, head, { base: { ref: "main", sha: forkPoint } })), [merged, head]);
});

test("a push is compared with what was there, a new or rebased branch with main, and a queue with its base", async () => {
  const main = after(forkPoint, 3);
  const [pushed, rebased] = [after(topic, 2), after(main, 2)];
  for (const [name, id] of Object.entries({ main, pushed, rebased })) setBranch(name, id);
  assert.deepEqual(await commitsOf(pushEvent("pushed", topic, pushed)), [topic, pushed]);
  assert.deepEqual(await commitsOf(pushEvent("pushed", none, pushed), { "persist-credentials": false }), [forkPoint, pushed]);
  assert.deepEqual(await commitsOf(pushEvent("rebased", pushed, rebased, true)), [main, rebased]);
  assert.deepEqual(await commitsOf(pushEvent("main", pushed, main, true)), [forkPoint, main]);
  assert.deepEqual(await commitsOf(pushEvent("copy", none, forkPoint)), [root, forkPoint]);
  const queued = { name: "merge_group", ref: "refs/heads/gh-readonly-queue/main/pr-1", sha: rebased, payload: { merge_group: { base_sha: main, head_sha: rebased } } };
  assert.deepEqual(await commitsOf(queued), [main, rebased]);
});

test("what cannot work is refused before anything is built", async () => {
  const event = pushEvent("main", root, forkPoint);
  assert.match(await refusalOf({ ...event, name: "pull_request_target" }), /beside your secrets\. Use pull_request\./);
  assert.match(await refusalOf({ ...event, name: "schedule" }), /schedule names no change/);
  assert.match(await refusalOf(event, { "fail-on-review": "no" }), /fail-on-review takes true or false/);
  assert.match(await refusalOf(event, {}, { env: { RUNNER_OS: "macOS" } }), /only on Linux/);
  assert.match(await refusalOf(event, {}, { checkout: false }), /Run actions\/checkout/);
  assert.match(await refusalOf(event, { token: "revoked" }, { checkout: { "persist-credentials": false } }), /contents: read/);
  assert.match(await refusalOf(pushEvent("main", none, root)), /no earlier commit/);
});

test("the program is built anew for other sources or another image, and not for other documents", async () => {
  const keyOf = async (env) => (await runner.job(pushEvent("main", root, forkPoint), {}, { checkout: false, env, until: "prepare" })).steps.prepare.outputs["program-key"];
  const key = await keyOf();
  writeFiles(runner.actionPath, { "docs/ci.md": "", "build/proofgate": "" });
  assert.equal(await keyOf(), key);
  assert.notEqual(await keyOf({ ImageVersion: "20260112.1" }), key);
  writeFiles(runner.actionPath, { "src/base/text.cpp": "" });
  assert.notEqual(await keyOf(), key);
});
