import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { integrityOf, requires, sampleRegistry } from "./support/registry.mjs";
import { git, repository } from "./support/repository.mjs";
import { writeFiles } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";
import { mainBranch, Service } from "./support/service.mjs";

const registry = await sampleRegistry();
registry.publish("moving", { version: "1.9.0" }, {}, { date: "2025-01-10T12:00:00.000Z" });
registry.publish("moving", { version: "1.10.0" }, {}, { date: "2025-03-10T12:00:00.000Z" });
registry.publish("moving", { version: "1.11.0" }, {}, { date: "2025-06-10T12:00:00.000Z" });
const proofgate = new Proofgate({ env: registry.env });

const expecting = (version, more) => ({
  name: "app",
  dependencies: { "@sample/moving": "^1.0.0", ms: "^2.1.0" },
  scripts: { test: `${requires({ "@sample/moving": `@sample/moving@${version}` })} && node -e 'assert.equal(require("ms")("1s"), 1000)'` },
  ...more,
});

function commitOn(date, folder, files) {
  git(writeFiles(folder, files), "add", "--all");
  const identity = ["-c", "user.name=Proofgate tests", "-c", "user.email=tests@example.invalid"];
  execFileSync("git", [...identity, "commit", "--quiet", "--message", "Change"], { cwd: folder, env: { ...process.env, GIT_COMMITTER_DATE: date } });
  return folder;
}

test("npm resolves as of the commit's day, once, and the receipt says so", async () => {
  const folder = commitOn("2025-04-01T08:00:00Z", repository({}), { "package.json": expecting("1.10.0"), ".npmrc": "\uFEFFpackage-lock=false\r\n" });
  const run = await proofgate.verify(folder, "PASS");
  assert.deepEqual([run.contractVersion, run.report.skill.name], ["1.1", "javascript"]);
  assert.deepEqual(run.findings, ["DEPENDENCIES_UNPINNED", "NO_TESTS_RAN"]);
  const signed = run.report.artifacts.map(({ id }) => id);
  assert.ok(signed.includes("downloads") && signed.includes("unpinned-dependencies"), signed.join());

  registry.requests.length = 0;
  const sameDay = await proofgate.verify(commitOn("2025-04-01T20:00:00Z", folder, { "package.json": expecting("1.11.0") }), "FAIL");
  assert.match(checkOf(sameDay, "install").summary, /^2 packages.*cached/);
  assert.deepEqual(registry.requests, []);
  await proofgate.verify(commitOn("2025-07-01T08:00:00Z", folder, { "README.md": "Later" }), "PASS");
});

for (const packageManager of ["pnpm@10.33.0", "yarn@1.22.22", "yarn@4.12.0", "bun@1.4.5"]) {
  test(`${packageManager} resolves as of the commit's day too, a tag as well`, async () => {
    const manifest = expecting("1.10.0", { packageManager, dependencies: { "@sample/moving": "latest", ms: "^2.1.0" } });
    const run = await proofgate.verify(commitOn("2025-04-01T08:00:00Z", repository({}), { "package.json": manifest }), "PASS");
    assert.ok(run.findings.includes("DEPENDENCIES_UNPINNED"));
    assert.ok(checkOf(run, "sandbox").summary.includes(packageManager.replace("@", " ")));
  });
}

test("metadata cannot lead a fetch to a host that is not the operator's", async (context) => {
  let visits = 0;
  const stranger = await listen((request, response) => response.end(String(++visits)));
  const tarball = registry.publish("moved", {}, {}, { place: "files/moved.tgz" });
  let host = stranger.url;
  registry.intercept = (request, response) => {
    const version = { name: "@sample/moved", version: "1.0.0", dist: { tarball: `${host}/files/moved.tgz`, integrity: integrityOf(tarball) } };
    if (request.url.endsWith("/files/moved.tgz")) return response.end(tarball);
    return decodeURIComponent(request.url) === "/@sample/moved" && response.end(JSON.stringify({ name: version.name, "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": version } }));
  };
  context.after(() => (registry.intercept = undefined));
  const scripts = { test: requires({ "@sample/moved": "@sample/moved@1.0.0" }) };
  const folder = repository({ "package.json": { packageManager: "yarn@1.22.22", dependencies: { "@sample/moved": "1.0.0" }, scripts } });
  assert.equal((await proofgate.verify(folder, "INCONCLUSIVE")).report.reasonCode, "REGISTRY_FAILURE");
  assert.equal(visits, 0);
  host = registry.url;
  await proofgate.verify(folder, "PASS");
});

test("contract 1.0 is refused as before, and 1.1 is served", async (context) => {
  const manifest = { scripts: { test: "true" } };
  const service = await Service.during(context, proofgate);
  const inspect = async (repositoryUrl, more) => (await service.post("/api/inspect", { repositoryUrl, ref: mainBranch, ...more })).body;
  const projects = [
    [{}, "LOCKFILE_MISSING", ["npm", null]],
    [{ "yarn.lock": "" }, "UNSUPPORTED_PACKAGE_MANAGER", ["yarn", "yarn.lock"]],
  ];
  for (const [files, reason, expected] of projects) {
    const url = proofgate.publish(expected[0], { "package.json": manifest, ...files });
    const first = await inspect(url);
    assert.deepEqual([first.contractVersion, first.supported, first.reason, first.laterContractVersion], ["1.0", false, reason, "1.1"]);
    const { inspection } = await inspect(url, { contractVersion: "1.1" });
    assert.deepEqual([inspection.selectedSkill, inspection.packageManager, inspection.lockfile], ["javascript@1", ...expected]);
  }
});
