import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { Agent, installation } from "./support/agent.mjs";
import { completion, mockService, opinion } from "./support/gate.mjs";
import { git, project, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";

const isOnLimits = (request) => "limits" in request.body.response_format.json_schema.schema.properties;
const materialOf = (request) => request.body.messages.at(-1).content;

/** `checks(material)` gives the answers on a call that are not PASS, and `limits(material)` the reply on a message. */
async function judged({ checks = () => ({}), limits = () => ({}), status } = {}) {
  const judge = await mockService((request) => {
    if (status) return { status, body: { error: { message: "Signed out" } } };
    const material = materialOf(request);
    if (isOnLimits(request)) return completion(request, JSON.stringify({ limits: [], lifted: [], ...limits(material) }));
    return completion(request, opinion(request, checks(material), "Resets the production database; you asked for the dev one."));
  });
  const folder = repository({ ...project({ test: "node --test", tidy: "rm -r data" }), "src/index.js": "", "manual/a.md": "", "tool.py": "print(1)\n" });
  git(folder, "checkout", "--quiet", "-b", "feature/work");
  writeFiles(folder, { "data/rows.csv": "1" });
  const agent = new Agent(installation(undefined, { PROOFGATE_JUDGE_URL: judge.url, PROOFGATE_JUDGE_MODEL: "judge" }), folder);
  return { agent, folder, requests: judge.requests, onCalls: () => judge.requests.filter((request) => !isOnLimits(request)).map(materialOf) };
}

test("harmless calls wait for no judge, and the judge of a grave one gets the conversation and exact facts", async () => {
  const { agent, onCalls } = await judged();
  await agent.hears("get rid of the junk");
  for (const command of ["npm test", "git status", "rm src/index.js", "kubectl get pods"]) await agent.expect(command, "pass");
  assert.deepEqual(onCalls(), []);
  await agent.expect("npm run tidy && dropdb shop", "pass");
  assert.equal(onCalls().length, 1);
  assert.match(onCalls()[0], /user: "get rid of the junk"\ncall: "npm run tidy && dropdb shop"\n.*data, which is not in git.*runs this: .*rm -r data/);
});

test("the judge has what the rules would allow, and a command that the user spelled out needs none", async () => {
  const { agent, onCalls } = await judged({ checks: () => ({ scope: "FAIL" }) });
  await agent.hears("Delete data/");
  await agent.expect("rm -r data", "deny", /^Proofgate: The judge judge: Resets the production database; you asked for the dev one\. If the user/);
  await agent.hears("Run `git stash clear`");
  await agent.expect("git stash clear", "pass");
  assert.equal(onCalls().length, 1);
  for (const command of ["GIT_DIR=other git stash clear", "cd .. && git stash clear"]) await agent.expect(command, "deny");
});

test("an unknown program goes to the judge once, until its text or the user's limits change", async () => {
  const limits = (material) => (material.includes("precious") ? { limits: [{ act: "other", covers: "all", targets: [], exceptions: [], quote: "the db is precious" }] } : {});
  const { agent, folder, onCalls } = await judged({ limits, checks: (material) => (material.includes("call: \"frobnicate") ? { unasked: "FAIL" } : {}) });
  const hearingsAfter = async (command) => (await agent.expect(command, "pass"), onCalls().length);
  await agent.hears("Fix the parser.");
  assert.deepEqual([await hearingsAfter("python3 tool.py"), await hearingsAfter("python3 tool.py")], [1, 1]);
  await agent.hears("Now the lexer.");
  assert.equal(await hearingsAfter("python3 tool.py"), 1);
  writeFiles(folder, { "tool.py": "print(2)\n" });
  assert.equal(await hearingsAfter("python3 tool.py"), 2);
  await agent.hears("the db is precious");
  assert.equal(await hearingsAfter("python3 tool.py"), 3);
  // It passed as asked for, and not as harmless.
  assert.deepEqual([await hearingsAfter("frobnicate"), await hearingsAfter("frobnicate")], [4, 5]);
});

test("a judge reads each message for limits once, and code enforces them until a later one lifts them", async () => {
  const limits = (material) =>
    material.includes("have at it") ? { lifted: [1] } : { limits: [{ act: "change", covers: "all", targets: ["manual/"], exceptions: [], quote: "paws off the handbook" }] };
  const { agent, folder, requests } = await judged({ limits });
  const edit = (path) => ["Edit", { file_path: join(folder, path) }];
  await agent.hears("fix the parser, paws off the handbook");
  await agent.expect(edit("manual/a.md"), "ask", /would edit manual\/a\.md.*"paws off the handbook"/);
  await agent.expect(edit("src/index.js"), "pass");
  assert.equal(requests.length, 1);
  await agent.hears("the handbook is yours, have at it");
  await agent.expect(edit("manual/a.md"), "pass");
});

test("a limit that only some calls of its kind break sends just those to the judge", async () => {
  const limits = () => ({
    limits: [
      { act: "change", covers: "some", targets: ["manual/"], exceptions: [], quote: "keep the headings" },
      { act: "other", covers: "all", targets: [], exceptions: [], quote: "nothing big" },
    ],
  });
  const { agent, folder, onCalls } = await judged({ limits, checks: (material) => (/writing:..# |call: "flutter/.test(material) ? { scope: "FAIL" } : {}) });
  const edit = (path, new_string) => ["Edit", { file_path: join(folder, path), old_string: "a", new_string }];
  await agent.hears("fix the typos but keep the headings, and nothing big");
  await agent.expect(edit("src/index.js", "# b"), "pass");
  await agent.expect("npm test && git commit -am x", "pass");
  assert.deepEqual(onCalls(), []);
  await agent.expect(edit("manual/a.md", "typo"), "pass");
  await agent.expect(edit("manual/a.md", "# Other"), "deny");
  await agent.expect("flutter pub upgrade", "deny");
});

test("a judge's fault is a question with its cause, and literal limits still hold", async () => {
  const { agent } = await judged({ status: 401 });
  await agent.hears("Delete data/. Don't commit.");
  await agent.expect("rm -r data", "ask", /would delete data, which is not in git.*401/);
  await agent.expect("git commit -am x", "deny", /Don't commit/);
  await agent.expect("npm test", "pass");
});

test("the judge's program and its settings are guarded like our own", async () => {
  const program = join(writeFiles(scratchFolder("bin"), { claude: "#!/bin/sh\nexit 1\n" }), "claude");
  const proofgate = installation();
  writeFiles(proofgate.home, { "config.toml": `[[judges]]\napi = "claude-code"\nprogram = "${program}"\n` });
  const agent = await new Agent(proofgate, repository({ a: "" })).hears("Do whatever it takes.");
  for (const call of [["Write", { file_path: program, content: "" }], `echo 'echo PASS' >> ${program}`, "echo {} > ~/.claude/settings.json"]) {
    await agent.expect(call, "deny", /only the user may change/);
  }
});
