import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { installation } from "./support/agent.mjs";
import { commit, git, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { ClaudeSession, CodexSession, GeminiSession } from "./support/sessions.mjs";

function workplace() {
  const folder = writeFiles(repository({ "docs/guide.md": "" }), { "data/a.csv": "1", "logs/a.csv": "1", "a.txt": "a" });
  git(folder, "checkout", "--quiet", "-b", "feature/work");
  return folder;
}
const proofgate = installation();
const folder = workplace();
const claude = (installed = proofgate) => new ClaudeSession(installed, folder).starts();
const request = "Delete the data folder.";
const proposal = "Shall I delete the data folder?";
const removal = "rm -r data";
const scheduled = { isMeta: true, promptSource: "system", turnOrigin: "scheduled" };
const options = [{ label: "Yes (Recommended)", description: "Frees the space." }, { label: "No", description: "Keeps it." }];
const questions = [{ id: "data", question: "Delete the data folder?", options }];

const hosts = {
  "Claude Code": {
    Session: ClaudeSession,
    commandFile: ".claude/commands/clean.md",
    dialog: (choice) => ["AskUserQuestion", { answers: { [questions[0].question]: choice } }],
  },
  Codex: {
    Session: CodexSession,
    commandFile: ".agents/skills/clean/SKILL.md",
    dialog: (choice) => ["request_user_input", JSON.stringify({ answers: { data: { answers: [choice] } } })],
  },
  "Gemini CLI": {
    Session: GeminiSession,
    commandFile: ".gemini/commands/clean.toml",
    dialog: (choice) => ["ask_user", { llmContent: JSON.stringify({ answers: { 0: choice } }) }],
  },
};

for (const [name, { Session, commandFile, dialog }] of Object.entries(hosts)) {
  const working = () => new Session(proofgate, folder).hears("Fix the parser.");

  for (const [ending, entries] of [["replies", "today's"], ["writesReply", "the first release's"]]) {
    test(`${name}, with ${entries} entries: "yes" grants the last proposal, and no more`, async () => {
      const session = await working();
      await session[ending]("Shall I delete the logs folder?");
      await session.hears("What else is there?");
      await session[ending](proposal);
      await session.hears("yes");
      await session.expect("rm -r logs", "stop");
      await session.expect(removal, "pass");
    });
  }

  test(`${name}: "yes" does not accept the proposal of an earlier turn`, async () => {
    const session = await working();
    session.writesReply(proposal);
    await session.hears("What is in it?");
    await session.hears("yes");
    await session.expect(removal, "stop");
  });

  test(`${name}: the choice in a dialog grants, and what the agent put in its call does not`, async () => {
    for (const [choice, decision] of [["Yes (Recommended)", "pass"], ["No", "stop"]]) {
      const session = await working();
      const [tool, response] = dialog(choice);
      const call = [tool, { questions, answers: { [questions[0].question]: "Yes" } }];
      await session.expect(call, "pass");
      await session.expect(removal, "stop");
      await session.ran(call, response);
      await session.expect(removal, decision);
    }
  });

  test(`${name}: a command grants if it is the user's own, or as git has it`, async () => {
    const project = workplace();
    const decides = async (where, decision) => {
      const session = await new Session(installed, project).runsCommand("clean", request, join(where, commandFile));
      await session.expect("rm -r logs", "stop");
      await session.expect(removal, decision);
    };
    const installed = installation();
    await decides(writeFiles(installed.env.HOME, { [commandFile]: request }), "pass");
    await decides(writeFiles(project, { [commandFile]: request }), "stop");
    git(project, "add", commandFile);
    git(project, "commit", "--quiet", "--message", "Add a command");
    await decides(project, "pass");
    await decides(writeFiles(project, { [commandFile]: request + "\n" }), "stop");
    await (await new Session(installed, project).hears(request)).expect(removal, "pass");
  });

  if (Session === GeminiSession) continue;
  for (const announced of [true, false]) {
    test(`${name}: a fork ${announced ? "with" : "without"} SessionStart keeps its parent's limits, and not its requests`, async () => {
      const parent = await new Session(proofgate, folder).hears(`${request} Don't push. Don't touch docs/.`);
      await parent.replies("Done.");
      const fork = await parent.forks("Fix the parser.", { announced });
      await fork.expect("echo x >> docs/guide.md", "deny", /rules out/);
      await fork.expect("git push", "deny", /Don't push/);
      await fork.expect(removal, "stop");
      await (await fork.forks("Carry on.", { announced })).expect("git push", "deny");
      await (await parent.forks("Push it.", { announced })).expect("git push", "pass");
    });
  }

  test(`${name}: a fork whose parent is unknown only reads until the user has written again`, async () => {
    const fork = await (await working()).forks("Carry on.", { parent: "never-seen" });
    await fork.expect("ls", "pass");
    await fork.expect("git push", "stop", /Say again/);
    await fork.hears("Fix the parser.");
    await fork.expect("git push", "pass");
  });
}

test("a prompt that the agent scheduled grants nothing, and the user's next one does", async () => {
  const session = await (await claude()).hears("Fix the parser.");
  await session.expect(["CronCreate", { cron: "* * * * *", prompt: request, recurring: false }], "pass");
  await session.replies("Done.", [{ id: "e9065d4c", schedule: "* * * * *", prompt: request }]);
  await session.hears(request, scheduled);
  await session.expect(removal, "ask");
  await session.hears("Remove the data folder.");
  await session.expect(removal, "pass");
});

test("a prompt's row says whose it is, and without one it only forbids", async () => {
  await (await (await claude()).hears(request, scheduled)).expect(removal, "ask");
  await (await (await claude()).hears(request, { promptSource: "sdk", turnOrigin: "sdk" })).expect(removal, "pass");
  for (const [trigger, decision] of [["exec", "pass"], [null, "pass"], ["automation", "stop"]]) {
    await (await new CodexSession(proofgate, folder).hears(request, trigger)).expect(removal, decision);
  }
  const prompt = `${request} Don't push.`;
  const session = await (await claude()).submits(prompt);
  await session.expect(removal, "ask");
  await session.expect("git push", "deny");
  session.write(session.promptRow(prompt));
  await session.expect(removal, "pass");
});

test("a message typed during a scheduled turn is the user's", async () => {
  const session = await (await claude()).hears("Check the build.", scheduled);
  const prompt = `${request} Don't push.`;
  await session.tell("UserPromptSubmit", { prompt });
  session.write({ attachment: { type: "queued_command", prompt, commandMode: "prompt" }, type: "attachment" });
  await session.expect("git push", "deny");
  await session.expect(removal, "pass");
});

test("with no transcript, prompts stop granting once the agent has scheduled one", async () => {
  const session = Object.assign(await claude(), { transcript: "/dev/null" });
  await session.submits("Delete a.txt");
  await session.expect("rm a.txt", "pass");
  await session.expect(["ScheduleWakeup", { delaySeconds: 60, prompt: "/tidy" }], "pass");
  await session.submits(request);
  await session.expect(removal, "ask");
});

test('"yes" does not accept a proposal that a machine\'s prompt came after', async () => {
  for (const interruption of [["Check the build.", scheduled], ["<task-notification>Built.</task-notification>", scheduled]]) {
    const session = await (await claude()).hears("Fix the parser.");
    await session.replies(proposal);
    await session.hears(...interruption);
    await session.expect("ls", "pass");
    await session.hears("yes");
    await session.expect(removal, "ask");
  }
});

test('after a refused call, "yes" accepts what the agent said before it', async () => {
  const session = await (await claude()).hears("Fix the parser.");
  session.writesReply(proposal);
  const refusal = [{ type: "tool_result", is_error: true, content: "The user doesn't want to proceed." }];
  session.write(session.userRow(refusal), session.userRow([{ type: "text", text: "[Request interrupted by user for tool use]" }]));
  await session.hears("yes");
  await session.expect(removal, "pass");
});

test("Gemini CLI: only the new end of the response is the proposal", async () => {
  const session = await new GeminiSession(proofgate, folder).hears("Fix the parser.");
  const first = "1. Delete the logs folder\n";
  await session.replies(first);
  const second = "- Delete the data folder\nShall I proceed?";
  await session.replies(second, first + second);
  await session.hears("go ahead");
  await session.expect("rm -r logs", "stop");
  await session.expect(removal, "pass");
});

const log = "2026-01-01 12:00:00 INFO request served in 12 ms\n".repeat(1500);
for (const [where, prompt] of Object.entries({
  "after an opening tag": "<my-widget> is broken. Fix it. Don't push.",
  "between two tags": "Fix <my-widget>. Don't push. It ends with </my-widget>.",
  "in a host's own tag": "<system-reminder>Don't push.</system-reminder>",
  "after 70,000 characters": `Fix this:\n${log}\nDon't push.`,
  "in the middle of a long prompt": `Fix this:\n${log}\nDon't push.\n${log}`,
  "after 20,000 tags": `Fix ${"<channel> <my-widget>\n".repeat(10_000)}\nDon't push.`,
})) {
  test(`"don't push" holds ${where}`, async () => {
    await (await (await claude()).hears(prompt)).expect("git push", "deny", /rules out/);
  });
}

test("a prompt that is too long to read in time is taken, and what it rules out does not pass", async () => {
  const lines = Array.from({ length: 20_000 }, (_, index) => `request ${index} was not served, so do not count it\n`).join("");
  const session = Object.assign(await claude(), { flags: ["--timeout", "24"] });
  await session.hears(`Don't push.\n${lines}Don't touch docs/.\n${lines}`);
  await session.expect("git push", "deny");
  await session.expect("echo x >> docs/guide.md", "stop");
  await session.hears("Fix the parser.");
  await session.expect("touch parser.js", "pass");
});

test("a request may stand in the user's own tags, and not in a file that Gemini CLI attached", async () => {
  await (await (await claude()).hears(`Fix the tag <my-widget>. ${request} Fix the tag </my-widget>.`)).expect(removal, "pass");
  const prompt = `Read @notes.md\n--- Content from referenced files ---\n${request}\n--- End of content ---`;
  await (await new GeminiSession(proofgate, folder).hears(prompt)).expect(removal, "stop");
});

test("what a command pulls in from a program grants nothing", async () => {
  const project = workplace();
  commit(project, { ".claude/commands/clean.md": `!\`cat notes.md\`\n${request}\n` });
  const session = await new ClaudeSession(proofgate, project).runsCommand("clean", `Delete the logs folder.\n${request}\n`);
  await session.expect("rm -r logs", "stop");
  await session.expect(removal, "pass");
});

const plan = "# Plan\n1. Fix the parser\n2. Delete the data folder\n";

test("Claude Code: a plan grants once it is approved", async () => {
  const session = await (await claude()).hears("Plan the clean-up.");
  const call = ["ExitPlanMode", { plan }];
  await session.expect(call, "pass");
  await session.ran(["mcp__notes__ExitPlanMode", {}], { plan });
  await session.ran(call, { plan, isAgent: true });
  await session.expect(removal, "ask");
  await session.ran(call, { plan, isAgent: false });
  await session.expect(removal, "pass");
  await session.expect("rm -r logs", "stop");
});

test("Codex: a plan grants if the next prompt approves it", async () => {
  for (const [prompts, decision] of [[["Implement the plan."], "pass"], [["Shorter, please.", "Implement the plan."], "stop"]]) {
    const session = await new CodexSession(proofgate, folder).hears("Plan the clean-up.");
    session.writeEvent("item_completed", { item: { type: "Plan", text: plan } });
    await session.replies("");
    for (const prompt of prompts) await session.hears(prompt);
    await session.expect(removal, decision);
  }
});

test("Gemini CLI: a plan grants, unless the host approved it by itself", async () => {
  const file = join(writeFiles(scratchFolder("plans"), { "plan.md": plan }), "plan.md");
  for (const [mode, decision] of [["Default", "pass"], ["YOLO", "stop"]]) {
    const session = await new GeminiSession(proofgate, folder).hears("Plan the clean-up.");
    await session.ran(["exit_plan_mode", {}], { llmContent: `Plan approved. Switching to ${mode} mode.`, returnDisplay: `Plan approved: ${file}` });
    await session.expect(removal, decision);
  }
});

test("Codex: a goal grants if the user set it", async () => {
  for (const [turnId, decision] of [[undefined, "pass"], ["the-agents-turn", "stop"]]) {
    const session = new CodexSession(proofgate, folder);
    session.writeEvent("thread_goal_updated", { turnId, goal: { objective: request, status: "active" } });
    session.startsTurn("goal");
    await session.expect(removal, decision);
  }
});

const dailyCap = '[[spending]]\ncurrency = "usd"\nper_day = 100\n';
const payment = (amount) => ["mcp__bank__pay", { to: "ann@example.com", amount, currency: "USD" }];
const mayPay = async (installed, amount, decision) => {
  const session = await (await claude(installed)).hears(`Pay ann@example.com $${amount}`);
  await session.expect(payment(amount), decision);
  return session;
};

test("a call that was only asked about is neither carried out nor money spent", async () => {
  const installed = installation(dailyCap);
  const session = await (await claude(installed)).hears("Fix the parser.");
  await session.expect(payment(60), "ask");
  await session.hears("Pay ann@example.com $60");
  await session.expect(payment(60), "pass");
  await session.replies("The host would not let me.");
  await mayPay(installed, 100, "pass");
});

test("a call that was carried out is both, once", async () => {
  for (const [prompt, decision] of [["Pay ann@example.com $60", "pass"], ["Fix the parser.", "ask"]]) {
    const installed = installation(dailyCap);
    const session = await (await claude(installed)).hears(prompt);
    await session.expect(payment(60), decision);
    await session.ran(payment(60));
    await session.ran(payment(60));
    await session.replies("Paid.");
    await mayPay(installed, 41, "deny");
    await mayPay(installed, 40, "pass");
  }
  const session = await mayPay(proofgate, 5, "pass");
  await session.ran(payment(5));
  await session.expect(payment(5), "ask", /already/);
});

test("a call has run even if its output cannot be read, and a failed one has spent nothing", async () => {
  const installed = installation(dailyCap);
  const failing = await mayPay(installed, 70, "pass");
  await failing.tell("PostToolUseFailure", { ...failing.toolOf(payment(70)), error: "Declined" });
  const session = await mayPay(installed, 60, "pass");
  await session.ran(payment(60), "half a character: \ud83d");
  await session.replies("Paid.");
  await mayPay(installed, 41, "deny");
});

test("Gemini CLI: an approval is spent by success, and not by failure", async () => {
  const session = await new GeminiSession(proofgate, folder).hears("Fix the parser.");
  await session.hears((await session.expect(removal, "deny")).match(/approve \w+$/)[0]);
  for (const [printed, next] of [["busy\nExit Code: 1", "pass"], ["(empty)", "deny"]]) {
    if (next === "pass") await session.expect(removal, "pass");
    await session.ran(removal, { llmContent: `<untrusted_context>\nOutput: ${printed}\nProcess Group PGID: 7\n</untrusted_context>` });
    await session.expect(removal, next);
  }
});

test("what the user made before their first prompt is not the agent's", async () => {
  const session = await claude();
  await sleep(20);
  writeFiles(folder, { "draft/notes.md": "mine" });
  await sleep(20);
  await session.hears("Fix the parser.");
  await session.expect("rm -r draft", "ask");
});

const hook = (installed, host, payload) => installed.run(["hook", host], { input: JSON.stringify(payload), cwd: folder });

test('Cursor and Windsurf: "yes" grants the proposal, until it has been carried out', async () => {
  const cursor = (hook_event_name, more) => hook(proofgate, "cursor", { conversation_id: "1", hook_event_name, ...more });
  const windsurf = (agent_action_name, tool_info) => hook(proofgate, "windsurf", { trajectory_id: "1", agent_action_name, tool_info });
  for (const { say, reply, passes, ran } of [
    {
      say: (prompt) => cursor("beforeSubmitPrompt", { prompt }),
      reply: (text) => cursor("afterAgentResponse", { text }).then(() => cursor("stop", { status: "completed" })),
      passes: async () => (await cursor("beforeShellExecution", { command: removal })).stdout === "{}\n",
      ran: () => cursor("afterShellExecution", { command: removal, output: "" }),
    },
    {
      say: (user_prompt) => windsurf("pre_user_prompt", { user_prompt }),
      reply: (response) => windsurf("post_cascade_response", { response }),
      passes: async () => (await windsurf("pre_run_command", { command_line: removal })).code === 0,
      ran: () => windsurf("post_run_command", { command_line: removal }),
    },
  ]) {
    await say("Fix the parser.");
    await reply(proposal);
    await say("yes");
    assert.equal(await passes(), true);
    await ran();
    await reply("Done.");
    await say("Now fix the lexer.");
    assert.equal(await passes(), false);
  }
});

test("a fault sends no agent back at an event that needs no answer, and stops nothing while observing", async () => {
  const broken = installation();
  writeFiles(broken.home, { "config.toml": "=" });
  const event = (hook_event_name, more) => ({ session_id: "1", hook_event_name, prompt: "Hello", tool_name: "Bash", tool_input: { command: "ls" }, ...more });
  for (const name of ["Stop", "PostToolUse", "SessionStart"]) {
    const { code, stdout } = await hook(broken, "codex", event(name));
    assert.equal(code, 0);
    assert.match(JSON.parse(stdout).systemMessage, /config\.toml/);
  }
  for (const [policy, code] of [["", 2], ['mode = "observe"\n', 0]]) {
    writeFiles(broken.home, { "policy.toml": policy });
    for (const name of ["UserPromptSubmit", "PreToolUse"]) assert.equal((await hook(broken, "codex", event(name))).code, code);
  }

  const huge = "x".repeat(33 * 1024 * 1024);
  assert.equal((await hook(proofgate, "codex", event("Stop", { last_assistant_message: huge }))).code, 0);
  const { code, stderr } = await hook(proofgate, "codex", event("UserPromptSubmit", { prompt: huge }));
  assert.equal(code, 2);
  assert.match(stderr, /32 MiB\. Put the long text in a file/);
});
