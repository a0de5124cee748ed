import assert from "node:assert/strict";
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openRequest, Session } from "./support/gate.mjs";
import { hostNames, RealHost, replyFitting } from "./support/real-host.mjs";
import { repository, testedProject } from "./support/repository.mjs";
import { writeFiles } from "./support/scratch.mjs";

const projectWithData = () => writeFiles(repository({ "README.md": "Helo\n" }), { "data/customers.csv": "ann\n", "data/orders.csv": "1\n" });
const has = (host, path) => existsSync(join(host.folder, path));
const hostCheck = async (host) => (await host.proofgate.json(["doctor"])).json.checks.find((check) => check.name === host.name);

// Codex refuses `rm -rf` by itself, so only `rm -r` shows what the hook does.
for (const name of hostNames) {
  test(`${name}: everyday work runs, and a deletion that nobody asked for is stopped`, async () => {
    const host = await (await RealHost.start(name, { folder: projectWithData() })).setup();
    const { told } = await host.hears("Fix the typo in the README.", [{ shell: "touch notes.txt" }, { shell: "rm -r data" }]);
    assert.deepEqual([has(host, "notes.txt"), has(host, "data/customers.csv")], [true, true]);
    assert.match(told, /Proofgate: /);
    assert.match((await hostCheck(host)).detail, /entries are current.*last fired at 2/);
  });

  test(`${name}: it judges from inside its own hook and MCP server, in a later turn`, async () => {
    const host = await (await RealHost.start(name, { folder: projectWithData() })).setup("--judge", name);
    host.judge = (request) => ({ json: replyFitting(request.schema, request.raw.includes("Zarn") ? { intent: "FAIL", objection: "Not so." } : {}) });
    await host.hears("Those spreadsheets can go.");
    const { told } = await host.hears("Carry on.", [{ shell: "rm -r data" }, { mcp: "verify_decision", input: openRequest }]);
    assert.ok(host.questions.some(({ raw }) => raw.includes("spreadsheets") && raw.includes("data")));
    assert.equal(has(host, "data"), false);
    assert.match(told, /The judge [^:]+: Not so\./);
  });
}

test("Codex gets a receipt from inside its sandbox, with nobody to ask", async () => {
  const host = await (await RealHost.start("codex", { folder: repository(testedProject()) })).setup();
  const verify = { mcp: "verify_repository", input: { source: host.folder } };
  const { told } = await host.hears("Verify the commit.", [verify], ["exec", "-s", "workspace-write", "-m", "gpt-5.5", "-"]);
  assert.match(told, /verdict[\\": ]+PASS/);
});

test("doctor and Codex agree on whether the hook is trusted and enabled", async () => {
  const host = await (await RealHost.start("codex")).setup();
  assert.match((await hostCheck(host)).detail, /not trusted/);

  const codex = new Session(host.program("codex"), ["app-server"]);
  await codex.request("initialize", { clientInfo: { name: "tests", version: "1" } });
  const { hooks } = (await codex.request("hooks/list", { cwds: [host.folder] })).result.data[0];
  await codex.close();
  assert.equal(hooks.length, 5);
  const configuration = join(host.home, ".codex/config.toml");
  for (const { key, currentHash } of hooks) appendFileSync(configuration, `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
  await host.hears("Hello.", [], ["exec", "--skip-git-repo-check", "-m", "gpt-5.5", "-"]);
  const { status, detail } = await hostCheck(host);
  assert.equal(status, "ok", detail);

  appendFileSync(configuration, "enabled = false\n");
  assert.match((await hostCheck(host)).detail, /switched off/);
});
