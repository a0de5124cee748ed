import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import test from "node:test";
import { binary, Proofgate, top } from "./support/proofgate.mjs";
import { project, repository, testedProject } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";

const proofgate = new Proofgate();
const escape = "\u001b";

/** Everything that a command writes to a terminal. */
async function onTerminal(args, env = {}) {
  const terminal = new Proofgate({ home: proofgate.home, command: ["script", "-qec"], env: { TERM: "xterm", ...env } });
  return (await terminal.run([[binary, ...args].join(" "), "/dev/null"])).stdout;
}

test("the example verifies without GitHub", async () => {
  const folder = execFileSync(join(top, "examples/as-repository"), [join(scratchFolder(), "example")], { encoding: "utf8" });
  const run = await proofgate.verify(folder.trim(), "PASS");
  assert.ok(run.tests.passed > 0);
});

test("a FAIL ends with each failure, the verdict, why, the counts and the receipt, all plain when piped", async () => {
  const { code, stdout, stderr } = await proofgate.run(["verify", repository(testedProject({ passes: false }))]);
  assert.equal(code, 1);
  assert.match(stdout, /Failed {2}adds {2}sum\.test\.js\n.*2 == 3\n[^]*\nFAIL {2}local:project[^]*test script exited with code 1[^]*0 passed, 1 failed[^]*Receipt +[0-9a-f-]{36}/u);
  assert.match(stderr, /ok +install[^]*FAIL test/);
  assert.ok(!(stdout + stderr).includes(escape));
});

test("a FAIL with no failed test to show ends with the output's tail", async () => {
  const { stdout } = await proofgate.run(["verify", repository(project({ test: "echo last words; exit 1" }))]);
  assert.match(stdout, /\| last words\n\nFAIL /);
});

test("a terminal gets a live line and colour, but no colour under NO_COLOR", async () => {
  const folder = repository(project({ test: "echo working; sleep 0.8" }));
  const coloured = await onTerminal(["verify", folder]);
  assert.ok(coloured.includes(`${escape}[1;33mPASS`), "with no test counted, it is not green");
  assert.ok((await onTerminal(["verify", repository(testedProject())])).includes(`${escape}[1;32mPASS`));
  assert.match(stripVTControlCharacters(coloured), /\r {2}\.+ +test .* working/);
  const plain = await onTerminal(["verify", folder], { NO_COLOR: "1" });
  assert.match(plain, /\nPASS /);
  assert.doesNotMatch(plain.replaceAll(escape, "ESC"), /ESC\[[\d;]*m/);
});

test("a repository's control characters reach no terminal", async () => {
  const hostile = `before${escape}]0;title\u0007${escape}[2J\u009b31m\u202e\bafter`;
  const folder = repository(project({ test: `cat output; exit 1 # ${hostile}` }, { output: hostile }));
  let printed = await onTerminal(["verify", folder]);
  const [run] = (await proofgate.json(["runs"])).json;
  for (const args of [["logs", run.id], ["show", run.id], ["inspect", folder], ["inspect", folder, "--json"]]) {
    printed += await onTerminal(args);
  }
  assert.match(printed, /before.*after/);
  for (const sequence of [`${escape}]`, `${escape}[2J`, "\u0007", "\u009b", "\u202e", "\b"]) {
    assert.ok(!printed.includes(sequence), JSON.stringify(sequence));
  }
});

test("credentials are redacted before they are stored or signed", async () => {
  const print = "printf 'NPM_TOKEN=hun'; sleep 0.1; echo ter2; echo https://user:hun$(echo ter2)@example.invalid";
  const run = await proofgate.verify(repository(project({ test: "sh print" }, { print })), "PASS");
  assert.match((await proofgate.run(["logs", run.id])).stdout, /NPM_TOKEN=\[REDACTED\]\nhttps:\/\/\[REDACTED\]@/);
  const stored = readdirSync(proofgate.home).filter((name) => name.startsWith("proofgate.db"));
  for (const name of stored) assert.ok(!readFileSync(join(proofgate.home, name)).includes("hunter2"));
});

test("several processes share one new home, one key and one layer", async () => {
  const fresh = new Proofgate();
  const folder = repository(testedProject());
  const runs = await Promise.all([1, 2, 3, 4].map(() => fresh.verify(folder, "PASS")));
  const listed = (await fresh.json(["runs"])).json;
  assert.deepEqual(listed.map(({ id }) => id).sort(), runs.map(({ id }) => id).sort());
  assert.equal((await fresh.json(["keys", "list"])).json.length, 1);
  assert.equal(readdirSync(join(fresh.home, "cache/layers")).length, 1);
});

test("gc shrinks the caches and expires logs, and receipts stay", async () => {
  const fresh = new Proofgate({ config: "\uFEFF[storage]\r\nlog_days = 0\r\n" });
  const run = await fresh.verify(repository(testedProject()), "PASS");
  assert.equal((await fresh.json(["gc"])).json.freedBytes, 0);
  const { json } = await fresh.json(["gc", "--max-mib", "0"]);
  assert.deepEqual([json.freedBytes > 0, json.keptBytes], [true, 0]);
  assert.deepEqual((await fresh.json(["logs", run.id])).json, []);
  assert.deepEqual((await fresh.json(["show", run.id.slice(0, 8)])).json, run);
  await fresh.verify(repository(testedProject()), "PASS");
});

test("a mistake in the configuration names its line", async () => {
  const mistakes = {
    "[limits]\nmemory_mb = 1\n": /line 2: limits\.memory_mb is unknown.*memory_mib/,
    '\n[limits]\ntasks = "many"\n': /line 3: limits\.tasks must be a whole number/,
    "[limits\n": /config\.toml, line 1/,
  };
  for (const [config, message] of Object.entries(mistakes)) {
    const { code, stderr } = await new Proofgate({ config }).run(["runs"]);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});

test("wrong usage exits 2 and says what is wrong", async () => {
  const mistakes = [
    [[], /Usage/],
    [["verify"], /SOURCE is required/],
    [["verfy", "."], /verfy/],
    [["verify", ".", "--timeout", "soon"], /--timeout takes a whole number/],
    [["show", "ffffffff"], /no run/],
    [["check", "/no/such/file"], /\/no\/such\/file/],
  ];
  for (const [args, message] of mistakes) {
    const { code, stdout, stderr } = await proofgate.run(args);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, message);
  }
});
