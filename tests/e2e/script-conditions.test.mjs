// What passes under `npm test` passes here, or a finding says what was different.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import test from "node:test";
import { Proofgate } from "./support/proofgate.mjs";
import { project, repository } from "./support/repository.mjs";

const proofgate = new Proofgate();

test("a server that pretest starts serves the test, and posttest can end it", async () => {
  const scripts = {
    pretest: "node server.js & echo $! >pid; until test -e ready; do sleep 0.05; done",
    test: `node -e 'fetch("http://localhost:8123").then((answer) => assert.ok(answer.ok))'`,
    posttest: "kill $(cat pid)",
  };
  const server = `require("http").createServer((_, response) => response.end()).listen(8123, () => require("fs").writeFileSync("ready", ""));`;
  await proofgate.verify(repository(project(scripts, { "server.js": server })), "PASS");
});

test("a process of the build is gone before the tests", async () => {
  const scripts = { prebuild: "sleep 321 &", build: "sleep 0.2; pgrep -fx 'sleep 321'", test: "! pgrep -fx 'sleep 321'" };
  await proofgate.verify(repository(project(scripts)), "PASS");
});

test("scripts get the variables that npm gives them", async () => {
  const manifest = {
    name: "@scope/sample",
    bin: "cli.js",
    engines: { node: ">=18" },
    config: { db: { port: 5432, "it's": "a 'quoted' $word" }, list: ["a", "b"], off: false },
  };
  const print = "console.log('VARIABLES', JSON.stringify(process.env))";
  const folder = repository(project({ test: "node print.js" }, { "print.js": print, "cli.js": "", ".npmrc": "save-exact=true\n" }, manifest));
  const variablesIn = (output) => JSON.parse(/VARIABLES (.*)/.exec(output)[1]);
  const env = { PATH: process.env.PATH, HOME: folder, npm_config_globalconfig: "/dev/null" };
  const npm = variablesIn(execFileSync("npm", ["test"], { cwd: folder, env, encoding: "utf8" }));
  const run = await proofgate.verify(folder, "PASS");
  const ours = variablesIn((await proofgate.run(["logs", run.id])).stdout);

  const names = Object.keys(npm).filter((name) => name.startsWith("npm_"));
  assert.deepEqual(names.filter((name) => npm[name] !== "" && !(name in ours)), []);
  for (const name of names.filter((name) => /^npm_(package_(?!json)|lifecycle|command|config_save)/.test(name))) {
    assert.equal(ours[name], npm[name], name);
  }
  assert.deepEqual([ours.npm_package_config_db_port, ours.npm_config_local_prefix], ["5432", "/work"]);
});

test("the system's Chromium starts", { skip: !existsSync("/usr/bin/chromium") && "Chromium is absent" }, async () => {
  const script = "chromium --headless --no-sandbox --dump-dom 'data:text/html,<script>document.write(6*7)</script>' | grep 42";
  await proofgate.verify(repository(project({ test: script })), "PASS");
});

test("a setting that is dropped is named in a finding, without its value", async () => {
  const npmrc = "save-exact=true\nnode-options=--experimental-vm-modules\n//host.invalid/:_authToken=sesame\n";
  const files = { ".npmrc": npmrc, "sub/pnpm-workspace.yaml": "scriptShell: /bin/bash\n" };
  const folder = repository(project({ test: `node -e 'assert.ok(vm.SourceTextModule)'` }, files));
  assert.deepEqual((await proofgate.verify(folder, "FAIL")).findings, ["SETTINGS_DROPPED"]);
  const { stdout } = await proofgate.run(["verify", folder]);
  assert.match(stdout, /\(node-options in \.npmrc, _authToken in \.npmrc, scriptShell in sub\/pnpm-workspace\.yaml\)/);
});
