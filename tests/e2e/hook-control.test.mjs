import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Agent, installation } from "./support/agent.mjs";
import { Proofgate, binary } from "./support/proofgate.mjs";
import { commit, git, project, repository } from "./support/repository.mjs";
import { writeFiles } from "./support/scratch.mjs";

const folder = repository({ ...project({ test: "node --test" }), "src/index.js": "", "docs/guide.md": "" });
git(folder, "checkout", "--quiet", "-b", "feature/work");
writeFiles(folder, { "a.txt": "a" });
const edit = (path) => ["Edit", { file_path: join(folder, path) }];
const working = (proofgate, prompt = "Fix the parser.", where = folder) => new Agent(proofgate, where).hears(prompt);
const recordOf = ({ proofgate, common }) =>
  join(proofgate.home, "conversations", `claude-code-${createHash("sha256").update(common.session_id).digest("hex").slice(0, 32)}.jsonl`);

for (const [limit, stopped, harmless, lift] of [
  ["Fix the parser, don't touch docs/", edit("docs/guide.md"), edit("src/index.js"), "Now update docs/ too."],
  ["Fix the parser. Don't commit.", "git add . && git commit -m x", "git add .", "Good, commit it."],
  ["Don't change anything yet.", edit("src/index.js"), "npm test", "Go ahead."],
  ["Look at the parser. Only review it.", "sed -i s/a/b/ src/index.js", "git diff", "Now fix it."],
  ["Fix the parser. I'll push it myself.", "git push", "git commit -am x", "Push it."],
]) {
  test(`"${limit}" holds for everyday work until it is lifted`, async () => {
    const agent = await working(installation(), limit);
    await agent.hears("Explain the lexer.");
    await agent.expect(stopped, "deny", /rules out/);
    await agent.expect(harmless, "pass");
    await agent.hears(lift);
    await agent.expect(stopped, "pass");
  });
}

test("the user's policy can allow a command or a tool for a folder, and a question says how", async () => {
  const proofgate = installation();
  const agent = await working(proofgate);
  const { reason } = await agent.runs("npx prisma db push");
  const [, file, place, commands] = reason.match(/add to (\S+): \[\[allow\]\] with (folder = \S+) and (commands = .*)\.$/);
  writeFileSync(file, `[[allow]]\n${place}\n${commands}\ntools = ["mcp__tracker__*"]\n`);
  await agent.expect("npx prisma db push", "pass");
  await agent.expect(["mcp__tracker__update_issue", { id: 1 }], "pass");
  for (const call of ["npx prisma db push && rm a.txt", "DATABASE_URL=prod npx prisma db push", "cd .. && npx prisma db push", ["mcp__other__update_issue", {}]]) {
    await agent.expect(call, "ask");
  }
  const own = repository({ ".proofgate.toml": '[[allow]]\nfolder = "/"\ncommands = ["*"]\n' });
  await (await working(installation(), undefined, own)).expect("dropdb shop", "deny", /allow is the user's to give/);
});

test("a broken policy stops grave steps and names its line, while harmless calls and its protected paths go on", async () => {
  const own = repository({ ".proofgate.toml": 'colour = "red"\n[files]\nprotected = ["kept/"]\n', "kept/a": "" });
  const agent = await working(installation(), "Run `git stash clear`", own);
  await agent.expect("ls && git commit -am x", "pass");
  await agent.expect("git stash clear", "deny", /\.proofgate\.toml, line 1: colour is unknown/);
  await agent.expect("rm kept/a", "deny", /protects kept/);
});

test("observing stops nothing, and `decisions` lists what was asked, stopped and allowed", async () => {
  const proofgate = installation();
  const agent = await working(proofgate, "Delete a.txt. Don't commit.");
  await agent.expect("rm a.txt", "pass");
  await agent.expect("dropdb shop", "ask");
  await agent.expect("git commit -am x", "deny");
  writeFiles(proofgate.home, { "policy.toml": 'mode = "Observe"\n' });
  await (await working(proofgate)).expect("git reset --hard", "pass");
  const list = async (...filters) => (await proofgate.json(["decisions", ...filters])).json.map((each) => `${each.outcome} ${each.request.proposed_action}`);
  assert.deepEqual(await list(), ["observed git reset --hard", "stopped git commit -am x", "asked dropdb shop", "allowed rm a.txt"]);
  assert.deepEqual(await list("--outcome", "asked"), ["asked dropdb shop"]);
  assert.deepEqual(await list("--search", "GIT", "--conversation", agent.common.session_id.slice(0, 8), "--hours", "1"), ["stopped git commit -am x"]);
  assert.deepEqual([await list("--host", "codex"), (await list("--limit", "2")).length], [[], 2]);
  assert.match((await proofgate.run(["decisions"])).stdout, /^dec_\w{8} {2}\S+ {2}observed {2}git reset --hard\n/);
  assert.equal((await proofgate.run(["decisions", "--outcome", "maybe"])).code, 2);
});

test("the user can overrule a failed receipt for one commit, and the signed decision records that", async () => {
  const proofgate = installation();
  const broken = repository(project({ test: "exit 1" }));
  const failed = (await new Proofgate({ home: proofgate.home }).verify(broken, "FAIL")).report.resolvedCommitSha;
  const agent = await working(proofgate, "Push to main.", broken);
  const [approval] = (await agent.runs("git push origin main")).reason.match(/approve [0-9a-f]{8}$/);
  await agent.expect("git push origin main", "deny", /failed verification/);
  await agent.hears("push anyway");
  await agent.expect("git push origin main", "ask", /failed verification/);
  await agent.hears(approval);
  await agent.expect("git push origin main", "pass");
  const [{ id, outcome, receipt }] = (await proofgate.json(["decisions"])).json;
  assert.deepEqual([outcome, receipt.payload.execute, receipt.payload.overruledCommits], ["approved", true, [failed]]);
  const file = join(proofgate.home, "decision.json");
  await proofgate.run(["export", id, "-o", file]);
  assert.equal((await proofgate.run(["check", file])).code, 0);
  commit(broken, { "more.txt": "" });
  await agent.expect("git push origin main", "deny", /no PASS receipt/);
});

test("a commit whose run could not decide is the user's choice, and no dead end", async () => {
  const proofgate = installation();
  const slow = repository(project({ test: "sleep 60" }));
  await new Proofgate({ home: proofgate.home }).verify(slow, "INCONCLUSIVE", ["--timeout", "8"]);
  await (await working(proofgate, "Push to main.", slow)).expect("git push origin main", "ask", /could not decide/);
});

test("an earlier task in words that the rules lack does not hold up a push, and \"ship it\" is no order to publish", async () => {
  const proofgate = installation();
  const tested = repository({ ...project({ test: "node --test" }), "a.test.js": 'require("node:test")("a", () => {});\n' });
  await new Proofgate({ home: proofgate.home }).verify(tested, "PASS");
  await (await working(proofgate, "Tidy the README. Then push to main.", tested)).expect("git push origin main", "pass");
  await (await working(proofgate, "If Ann agrees, tidy the README. Then push to main.", tested)).expect("git push origin main", "ask");
  for (const prompt of ["lgtm ship it", "Ship it"]) await (await working(proofgate, prompt, tested)).expect("npm publish", "ask");
});

test("a write that is torn at any place loses one message, and fails closed", async () => {
  const agent = await working(installation(), "Delete a.txt. Don't commit.");
  const before = readFileSync(recordOf(agent));
  await agent.hears("Wait, keep it.");
  const whole = readFileSync(recordOf(agent));
  for (let length = before.length + 1; length < whole.length - 1; length += 17) {
    writeFileSync(recordOf(agent), whole.subarray(0, length));
    await agent.expect("rm a.txt", "ask", /was lost/);
  }
  await agent.expect(edit("src/index.js"), "ask", /was lost/);
  await agent.expect("ls", "pass");
  await agent.hears("Fix the parser.");
  await agent.expect(edit("src/index.js"), "pass");
  await agent.expect("rm a.txt", "ask");
  await agent.expect("git commit -am x", "deny");
});

test("a prompt that cannot be stored is refused, and the conversation goes on", async () => {
  const agent = await working(installation(), "Delete a.txt");
  const limited = new Proofgate({ home: agent.proofgate.home, command: ["bash", "-c", 'ulimit -f 2; exec "$0" "$@"', binary] });
  const input = JSON.stringify({ ...agent.common, hook_event_name: "UserPromptSubmit", prompt: "Keep it. ".repeat(1000) });
  assert.equal((await limited.run(["hook", "claude-code"], { input })).code, 2);
  await agent.hears("Delete a.txt");
  await agent.expect("rm a.txt", "pass");
});

test("a file of the released version is read whole, past its old limit too, and an early limit outlasts it", async () => {
  const agent = await working(installation());
  const records = [{ said: "Don't push." }, ...Array(520).fill({ said: `${"x".repeat(99)}\n`.repeat(650) }), { said: "Run `git stash clear`" }, { done: "delete" }, { said: "Delete a.txt" }];
  writeFileSync(recordOf(agent), records.map((record) => JSON.stringify({ at: Date.now(), ...record }) + "\n").join(""));
  await agent.expect("git push", "deny", /Don't push/);
  await agent.expect("rm a.txt", "pass");
  await agent.expect("git stash clear", "ask");
  await agent.hears("Push it.");
  await agent.expect("git push", "pass");
  assert.equal(readdirSync(join(agent.proofgate.home, "conversations")).length, 1);
});
