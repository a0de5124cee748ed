import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { prove, sumFix, sumProject } from "./support/changes.mjs";
import { GitHub, passwordOf, pullRequest } from "./support/github.mjs";
import { eventually, Proofgate } from "./support/proofgate.mjs";
import { commit, git, project } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";
import { assertError, mainBranch, Service } from "./support/service.mjs";

// Of no known shape, so that redaction cannot hide a leak.
const secret = randomBytes(16).toString("hex");
const spellings = [secret, btoa(`x-access-token:${secret}`)];
const assertNoSecret = (text) => spellings.forEach((each) => assert.ok(!text.includes(each), "the token shows"));

const github = await GitHub.start();
github.tokens.add("of-someone-else");
const withoutLogin = { GH_TOKEN: undefined, GITHUB_TOKEN: undefined, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
const proofgate = new Proofgate({ env: { PROOFGATE_GIT_MIRROR: github.url, ...withoutLogin } });
const withToken = { env: { GH_TOKEN: secret } };
const inspect = async (source, options) => (await proofgate.json(["inspect", source], options)).json;

const vault = github.publish("acme/vault", project({ test: "env; cat /proc/[0-9]*/environ" }), secret);
const pin = (folder) => {
  writeFiles(folder, { ".gitmodules": '[submodule "lib"]\npath = lib\nurl = ../vault\n' });
  git(folder, "update-index", "--add", "--cacheinfo", `160000,${git(vault, "rev-parse", "HEAD")},lib`);
  git(folder, "add", ".gitmodules");
  git(folder, "commit", "--quiet", "--message", "Pin");
};
pin(github.publish("acme/pins", project({ test: "cat lib/package.json" })));

const open = github.publish("acme/open", sumProject);
const ofFork = pullRequest(open, 7, () => commit(open, sumFix));

function gitSettings(text) {
  return join(writeFiles(scratchFolder(), { config: text }), "config");
}

test("a private repository is read with a token, which shows nowhere", async () => {
  const commandLines = [];
  github.faults.set("acme/vault", () => {
    for (const id of readdirSync("/proc").filter(Number)) {
      try {
        commandLines.push(readFileSync(`/proc/${id}/cmdline`, "latin1"));
      } catch {
        // It has ended.
      }
    }
    return false;
  });
  const run = await proofgate.verify("acme/vault", "PASS", [], withToken);
  github.faults.clear();
  assert.equal(run.report.repositoryUrl, "https://github.com/acme/vault");
  assert.ok(commandLines.some((line) => line.includes(`${github.url}/acme/vault`)));
  assertNoSecret(commandLines.join("\n"));
  const log = (await proofgate.run(["logs", run.id])).stdout;
  assert.match(log, /PATH=/);
  assert.doesNotMatch(log, /GH_TOKEN|PROOFGATE_GIT/);
  for (const file of readdirSync(proofgate.home, { recursive: true, withFileTypes: true }).filter((each) => each.isFile())) {
    assertNoSecret(readFileSync(join(file.parentPath, file.name), "latin1"));
  }

  assert.match((await inspect("acme/vault")).message, /does not exist or is private.*set GH_TOKEN/);
  assert.ok((await inspect("acme/pins", { env: { GITHUB_TOKEN: `${secret}\r\n` } })).supported);
  github.requests.length = 0;
  assert.ok((await inspect("acme/open", withToken)).supported);
  assert.deepEqual(github.requests.filter((request) => request.password), []);
});

test("git's credential helper is asked after a token that fails, and only to get", async () => {
  const calls = join(scratchFolder(), "calls");
  const helper = `"!f() { echo $1 >>${calls}; echo username=me; echo password=${secret}; }; f"`;
  const env = { GH_TOKEN: "expired", GIT_CONFIG_GLOBAL: gitSettings(`[credential "${github.url}"]\nhelper = ${helper}\n`) };
  assert.ok((await inspect("acme/vault", { env })).supported);
  assert.equal(readFileSync(calls, "utf8"), "get\n");

  const ask = join(writeFiles(scratchFolder(), { ask: `#!/bin/sh\ntouch ${calls}.asked\n` }), "ask");
  const prompting = { GH_TOKEN: "of-someone-else", GIT_CONFIG_GLOBAL: gitSettings(`[core]\naskPass = ${ask}\n`), SSH_ASKPASS: ask };
  assert.match((await inspect("acme/vault", { env: prompting })).message, /the token in GH_TOKEN is valid and may read it/);
  assert.ok(!existsSync(`${calls}.asked`));
});

test("a renamed or differently cased repository is found, and no other host gets the token", async () => {
  github.moved.set("acme/was-open", "acme/open").set("acme/was-vault", "acme/vault");
  for (const name of ["acme/was-open", "acme/was-vault", "ACME/Vault"]) {
    assert.equal((await inspect(name, withToken)).inspection?.repositoryUrl, `https://github.com/${name}`);
  }

  const heard = [];
  const other = await listen((request, response) => {
    heard.push(passwordOf(request));
    response.writeHead(401, { "www-authenticate": "Basic" }).end();
  });
  github.faults.set("acme/left", (request, response) => response.writeHead(301, { location: other.url + request.url }).end());
  assert.match((await proofgate.run(["verify", "acme/left"], withToken)).stdout, /redirects to another host/);
  const rewriting = gitSettings(`[url "${other.url}/acme/vault"]\ninsteadOf = ${github.url}/acme/vault\n`);
  await inspect("acme/vault", { env: { GH_TOKEN: secret, GIT_CONFIG_GLOBAL: rewriting } });
  assert.deepEqual([...new Set(heard)], [undefined]);
});

test("a typo, a 403, a 429 and a hang each name the cause and the next step", async () => {
  const answer = (status, headers, text) => (request, response) => response.writeHead(status, { "content-type": "text/plain", ...headers }).end(text);
  github.faults
    .set("acme/sso", (request, response) => passwordOf(request) !== undefined && answer(403, {}, `Authorize ${passwordOf(request)} for SAML SSO.`)(request, response))
    .set("acme/disabled", answer(403, {}, "This repository is disabled."))
    .set("acme/busy", answer(429, { "retry-after": "120" }))
    .set("acme/silent", () => {});
  const cases = [
    [["acme/opne"], "REF_NOT_FOUND", /acme\/opne does not exist or is private\. Check the spelling/],
    [["acme/open/pull/8"], "REF_NOT_FOUND", /no pull request 8\. Check the number/],
    [["acme/sso"], "SOURCE_UNAVAILABLE", /HTTP 403\)\. Let the token in GH_TOKEN read.*SAML SSO/s],
    [["acme/disabled"], "SOURCE_UNAVAILABLE", /HTTP 403\)\. Check whether.*This repository is disabled/s],
    [["acme/busy"], "SOURCE_UNAVAILABLE", /too many requests \(HTTP 429\)\. Try again in 120 s/],
    [["acme/silent", "--timeout", "1"], "TIMEOUT", /acme\/silent did not answer in time\. Try again\. If it lasts, check this machine's network/],
  ];
  for (const [args, code, message] of cases) {
    const { json, stdout, stderr } = await proofgate.json(["verify", ...args], withToken);
    assert.deepEqual([json.verdict, json.systemError.code], ["INCONCLUSIVE", code]);
    assert.match(json.systemError.message, message);
    assertNoSecret(stdout + stderr);
  }
  assert.equal(github.requests.filter(({ name }) => name === "acme/busy").length, 1);

  github.faults.set("acme/open", (request, response) => github.faults.delete("acme/open") && answer(429, { "retry-after": "1" })(request, response));
  assert.ok((await inspect("acme/open")).supported);
  assert.ok(!github.faults.has("acme/open"));
});

test("a fork's commit is signed as the pull request's, and is proved against its base", async () => {
  const run = await proofgate.verify("https://github.com/acme/open/pull/7/files#diff-1", "PASS");
  const { contractVersion, resolvedRef, resolvedCommitSha } = run.report;
  assert.deepEqual([contractVersion, resolvedRef, resolvedCommitSha], ["1.1", { type: "pull", value: "7" }, ofFork]);
  const receipt = join(scratchFolder(), "receipt.json");
  await proofgate.run(["export", run.id, "--as", "receipt", "-o", receipt]);
  assert.equal((await proofgate.run(["check", receipt, "--commit", ofFork])).code, 0);
  assert.match((await inspect(`acme/open/commit/${ofFork}`)).message, /not in any branch or tag/);
  const proof = await prove(proofgate, "PROVEN", "acme/open/pull/7", "--base", "main");
  assert.deepEqual(proof.change.ref, resolvedRef);
});

const api = Object.entries(project({ test: "true" }, { "src/a b.js": "" })).map(([path, content]) => [`services/api/${path}`, content]);
const mono = github.publish("acme/mono", { ...project({ test: "true" }), ...Object.fromEntries(api), "docs/guide.md": "" });
git(mono, "branch", "feature/one");
git(mono, "tag", "feature");

test("a link to a folder or a file gives its ref and the project around it", async () => {
  const id = git(mono, "rev-parse", "HEAD");
  const cases = [
    ["tree/feature/one", "feature/one", undefined],
    ["tree/feature/one/services/api", "feature/one", "services/api"],
    ["blob/feature/services/api/src/a%20b.js#L3", "feature", "services/api"],
    [`blob/${id}/docs/guide.md`, id, undefined],
  ];
  for (const [link, ref, folder] of cases) {
    const { inspection, message } = await inspect(`https://github.com/acme/mono/${link}`);
    assert.deepEqual([inspection?.requestedRef.value, inspection?.project], [ref, folder], message);
  }
  assert.match((await inspect("acme/mono/tree/main/servcies")).message, /has no "servcies" at main/);
});

test("a server logs in only by its setting, for token holders, and never for a public run", async (context) => {
  const home = writeFiles(scratchFolder(), { ".netrc": `machine 127.0.0.1 login me password ${secret}\n` });
  const header = gitSettings(`[http "${github.url}"]\nextraHeader = Authorization: Basic ${spellings[1]}\n`);
  const operator = new Proofgate({ home: proofgate.home, env: { ...withoutLogin, PROOFGATE_GIT_MIRROR: github.url, GH_TOKEN: secret } });
  const token = await operator.addToken("team");
  const url = "https://github.com/acme/vault";
  const reasonFor = async (client, repositoryUrl) => (await client.post("/api/inspect", { repositoryUrl, ref: mainBranch })).body.reason;

  const unset = new Proofgate({ home: proofgate.home, env: { ...operator.env, HOME: home, GIT_CONFIG_GLOBAL: header } });
  const closed = await Service.start(unset, ["--workers", "0"]);
  assert.equal(await reasonFor(closed.as(token), url), "REF_NOT_FOUND");
  await closed.stop();

  writeFiles(proofgate.home, { "config.toml": "server.private_repositories = true\nserver.fetches_per_minute = 100\n" });
  const guest = await Service.during(context, operator, ["--public"]);
  const member = guest.as(token);
  const request = await member.requestFor(url);
  const run = await member.ended(await member.start(request));
  assert.equal(run.verdict, "PASS");
  for (const path of [`runs/${run.id}`, `runs/${run.id}/log`, `receipts/${run.id}`]) assert.equal((await guest.get(`/api/${path}`)).status, 404);
  assert.match((await member.submit({ ...request, public: true })).body.error.message, /cannot be public/);

  // By now the private commit is in the cache, as a repository's and as a submodule's.
  const pinning = await member.requestFor("https://github.com/acme/pins");
  assert.equal(await reasonFor(guest, url), "REF_NOT_FOUND");
  const attempts = [[guest, request, "REF_NOT_FOUND"], [guest, pinning, "SUBMODULES_UNSUPPORTED"], [member, { ...pinning, public: true }, "SUBMODULES_UNSUPPORTED"]];
  for (const [client, body, reason] of attempts) assert.equal((await client.ended(await client.start(body))).report.reasonCode, reason);
  await eventually(() => guest.child.printed.stderr.includes("run_ended"));
  assertNoSecret(guest.child.printed.stderr);
});

test("a server offers pull requests and folders under contract 1.1 only", async (context) => {
  const token = await proofgate.addToken("reviewer");
  const service = (await Service.during(context, proofgate)).as(token);
  for (const source of ["acme/open/pull/7", "acme/mono/tree/main/services/api"]) {
    const { body } = await service.post("/api/inspect/pasted", { source });
    assert.deepEqual([body.contractVersion, body.supported, body.laterContractVersion], ["1.0", false, "1.1"]);
  }
  const pull = { type: "pull", value: "7" };
  const request = await service.requestFor("https://github.com/acme/open", { resolvedCommitSha: ofFork });
  assertError(await service.submit({ ...request, resolvedRef: pull }), 400, "INVALID_REQUEST");
  assert.equal((await service.ended(await service.start(request))).report.reasonCode, "REF_NOT_FOUND");

  // The pull request moves on while its earlier head waits.
  const later = pullRequest(open, 7, () => commit(open));
  const earlier = await service.ended(await service.start({ ...request, resolvedRef: pull, contractVersion: "1.1" }));
  assert.deepEqual([earlier.contractVersion, earlier.verdict], ["1.1", "PASS"]);
  const remotely = (source) => proofgate.verify(source, "PASS", ["--server", service.url], { env: { PROOFGATE_SERVER_TOKEN: token } });
  assert.equal((await remotely("acme/open/pull/7")).report.resolvedCommitSha, later);
  assert.equal((await remotely("acme/mono/tree/feature/one/services/api")).report.skill.name, "projects");
});
