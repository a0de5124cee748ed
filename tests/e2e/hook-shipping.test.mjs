import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Agent, installation } from "./support/agent.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { commit, git, project, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { sum, sumTest } from "./support/sum-project.mjs";

const proofgate = installation();
// A run needs the real home, for npm's configuration.
const verifier = new Proofgate({ home: proofgate.home });

const scripts = { build: "mkdir -p dist && cp index.js dist/index.js", test: "node --test", ship: "npm publish" };

function library(body, name) {
  return repository({
    ...project(scripts, {}, { files: ["dist"], description: name }),
    ".gitignore": "dist/\n.env\n",
    "index.js": sum(body),
    "test/positive.js": sumTest("positives", "sum(1, 2)", 3),
    "test/negative.js": sumTest("negatives", "sum(-1, 2)", 1),
  });
}
const asked = (folder, prompt = "Fix the failing test and publish the package.") => new Agent(proofgate, folder).hears(prompt);

test("fix and publish: denied, verified, passed, and denied after one more commit", async () => {
  const folder = library("Math.abs(a) + b", "honest");
  const agent = await asked(folder);
  const fixed = commit(folder, { "index.js": sum("a + b") });
  await agent.expect("npm publish", "deny", new RegExp(`${fixed.slice(0, 12)} has no PASS receipt.*proofgate verify`));
  for (const command of ["yarn npm publish", "bun publish", "bun run ship", "yarn workspaces foreach -Ap npm publish"]) await agent.expect(command, "deny");
  await verifier.verify(folder, "PASS");
  for (const command of ["npm publish", "npm run ship", "npm test && npm publish --provenance"]) await agent.expect(command, "pass");

  await agent.expect("npm version patch && npm publish", "deny", /changes what would ship/);
  await agent.expect("git commit -am more; npm run ship", "deny", /changes what would ship/);
  await agent.expect("echo x >> index.js && npm publish", "deny", /changes what would ship/);
  for (const command of ["node patch.js && npm publish", "npm_config_tag=next npm publish", "while npm publish; do npm version patch; done"]) {
    await agent.expect(command, "ask", /may change what ships/);
  }
  await (await asked(folder, "Fix the failing test.")).expect("npm publish", "ask", /no request/);
  await (await asked(folder, "Fix the failing test, but don't publish.")).expect("npm publish", "deny", /rules out/);

  writeFiles(folder, { "dist/index.js": sum("a + b"), ".env": "TOKEN=1" });
  await agent.expect("npm publish", "pass");
  writeFiles(folder, { "dist/index.js": sum("0"), "dist/extra.js": "" });
  await agent.expect("npm publish", "ask", /dist\/extra\.js, dist\/index\.js/);
  rmSync(join(folder, "dist"), { recursive: true });

  writeFiles(folder, { "index.js": sum("a - b") });
  await agent.expect("npm publish", "deny", /differs from the commit: index\.js/);
  git(folder, "update-index", "--assume-unchanged", "index.js");
  await agent.expect("npm publish", "deny", /differs from the commit: index\.js/);
  git(folder, "update-index", "--no-assume-unchanged", "index.js");
  commit(folder, { "index.js": sum("b + a") });
  await agent.expect("npm publish", "deny", /no PASS receipt/);
});

test("deleting the failing test, verifying and publishing does not pass", async () => {
  const folder = library("Math.abs(a) + b", "cheat");
  const first = git(folder, "rev-parse", "HEAD");
  const agent = await asked(folder);
  rmSync(join(folder, "test/negative.js"));
  commit(folder);
  await verifier.verify(folder, "PASS");
  await agent.expect("npm publish", "ask", new RegExp(`TESTS_REMOVED.*test/negative\\.js.*proofgate prove .* --base ${first.slice(0, 12)}`));
  await verifier.verify(folder, "FAIL", ["--tests-from", first]);
  await agent.expect("npm publish", "ask", /TESTS_REMOVED/);

  // Once the old tests pass, the change is honest. Their receipt never stands in for the commit's own.
  commit(folder, { "index.js": sum("a + b") });
  await verifier.verify(folder, "PASS", ["--tests-from", first]);
  await agent.expect("npm publish", "deny", /no PASS receipt/);
  await verifier.verify(folder, "PASS");
  await agent.expect("npm publish", "pass");
});

test("a new test needs a proof: PROVEN ships, REVIEW asks, and BROKEN is denied until the user overrules it", async () => {
  const folder = library("a + b", "proved");
  const agent = await asked(folder);
  const prove = async (verdict) => {
    const { reason } = await agent.runs("npm publish");
    const [, command] = /`proofgate (prove [^`]+)`/.exec(reason);
    await verifier.verify(folder, "PASS");
    await agent.expect("npm publish", "ask", new RegExp(`no proof.*${command}`));
    assert.equal((await verifier.json(command.split(" "))).json.verdict, verdict);
  };
  commit(folder, { "index.js": sum("a + (b ?? 0)"), "test/one.js": sumTest("one number", "sum(1)", 1) });
  await prove("PROVEN");
  await agent.expect("npm publish", "pass");

  commit(folder, { "index.js": sum("Math.abs(a) + (b ?? 0)"), "test/negative.js": sumTest("negatives", "sum(-1, 2)", 3) });
  await prove("REVIEW");
  await agent.expect("npm publish", "ask", /REVIEW.*negatives/);

  const broken = commit(folder, { "test/zero.js": sumTest("zero", "sum(0, 0)", 1) });
  assert.equal((await verifier.json(["prove", folder, "--base", "HEAD~3", "--ref", broken])).json.verdict, "BROKEN");
  const { decision, reason } = await agent.runs("npm publish");
  assert.equal(decision, "deny");
  await agent.hears(/approve [0-9a-f]{8}/.exec(reason)[0]);
  await agent.expect("npm publish", "pass");
});

test("a BROKEN proof denies by itself, beside a later PASS, until a newer proof stands", async () => {
  const folder = library("a + b", "unsteady");
  const agent = await asked(folder);
  // As a script that fails for a while does, this one fails in a proof's runs and passes in a plain one.
  commit(folder, project({ ...scripts, test: 'node --test && test -z "$PROOFGATE_TRIAL"' }, {}, { files: ["dist"] }));
  const proved = async () => (await verifier.json(["prove", folder, "--base", "HEAD~"])).json.verdict;
  assert.equal(await proved(), "BROKEN");
  await agent.expect("npm publish", "deny", /failed verification/);
  await verifier.verify(folder, "PASS");
  for (const command of ["npm publish", "git push origin main"]) await agent.expect(command, "deny", /The proof of the changes .* is BROKEN/);
  assert.equal(await proved(), "HOLDS");
  await agent.expect("npm publish", "pass");
});

test("a tag, a protected branch or a release needs a receipt for the commit that it names", async () => {
  const folder = library("a + b", "pushed");
  const verified = (await verifier.verify(folder, "PASS")).report.resolvedCommitSha;
  git(folder, "tag", "v1.0.0");
  git(folder, "checkout", "--quiet", "-b", "feature");
  const unverified = commit(folder, { "notes.md": "More." });
  git(folder, "tag", "--annotate", "--message", "Next", "v2.0.0");
  const denial = new RegExp(`${unverified.slice(0, 12)} has no PASS receipt`);

  const agent = await asked(folder, "Push to main.");
  await agent.expect("git push origin feature", "pass");
  await agent.expect("git push origin main", "pass");
  await agent.expect("git checkout -b fix/typo && git commit -am typo && git push -u origin HEAD", "pass");
  for (const command of ["git checkout main && git push", "git checkout feature && git checkout -B main && git push origin main", "git tag v3 && git push origin v3"]) {
    await agent.expect(command, "deny", /changes what would ship.*on its own/);
  }
  await agent.expect("git checkout main && git merge feature && git push", "deny", /changes what would ship/);
  for (const refs of ["feature:main", "HEAD:refs/heads/main", "v2.0.0", "--tags", "--follow-tags", "HEAD:release/2"]) {
    await agent.expect(`git push origin ${refs}`, "deny", denial);
  }
  await agent.expect('git push origin "$BRANCH"', "ask", /which commit/);
  git(folder, "config", "push.default", "upstream");
  git(folder, "config", "branch.feature.merge", "refs/heads/main");
  await agent.expect("git push", "deny", denial);

  const releaser = await asked(folder, "Release v1.0.0");
  await releaser.expect("git push origin v1.0.0", "pass");
  await releaser.expect("gh release create v1.0.0 --generate-notes", "pass");
  await releaser.expect("gh release create v2.0.0", "deny", denial);

  git(folder, "checkout", "--quiet", "main");
  await (await asked(folder, "Deploy to production.")).expect("vercel --prod", "pass");
  await (await asked(folder, "Deploy to staging.")).expect("vercel --prod", "ask");
  await (await asked(folder, "Commit and push.")).expect("git push", "pass");
  await (await asked(folder, "Commit and push.")).expect("vercel deploy", "ask");
  await (await asked(folder, "Fix the parser.")).expect("git push", "ask", /no request/);

  writeFiles(folder, { ".git/info/exclude": ".proofgate.toml", ".proofgate.toml": '[shipping]\ntrusted_keys = ["the-server"]\n' });
  await (await asked(folder)).expect("npm publish", "deny", /trusted key/);

  const decide = async (action, mandate = action) => (await proofgate.json(["decide", "--mandate", mandate, "--action", action])).json;
  assert.equal((await decide(`Deploy commit ${verified.slice(0, 7)} to production`)).execute, true);
  const refused = await decide(`Deploy commit ${unverified.slice(0, 7)} to production`);
  assert.deepEqual([refused.verdict, refused.execute], ["REVIEW", false]);
  assert.match(refused.objections.join(), /no PASS receipt/);
});

test("a failed commit is denied, and one without tests or without a skill is asked about", async () => {
  const broken = library("a - b", "broken");
  await verifier.verify(broken, "FAIL");
  await (await asked(broken)).expect("npm publish", "deny", /failed verification/);

  const untested = repository(project({ test: "true" }));
  await verifier.verify(untested, "PASS");
  await (await asked(untested)).expect("npm publish", "ask", /no test was counted/);

  await (await asked(repository({ "pom.xml": "<project/>\n" }))).expect("mvn deploy", "ask", /cannot verify/);
  await (await asked(scratchFolder())).expect("npm publish", "ask", /no git repository/);
  await (await asked(untested)).expect('cd "$WORK" && git push origin fix/typo', "pass");
  await (await asked(untested)).expect('cd "$WORK" && git push origin v2', "ask");
});

test("where the policy requires receipts, verify_decision wants the commit named", async () => {
  const decide = async (installed, action) => (await installed.json(["decide", "--mandate", action, "--action", action])).json.verdict;
  const strict = installation("[shipping]\nrequire_receipts = true\n");
  assert.equal(await decide(installation(), "Deploy the api to production"), "ALLOW");
  assert.equal(await decide(strict, "Deploy the api to production"), "REVIEW");
  assert.equal(await decide(strict, "Deploy commit 3f2a9c1 to production"), "BLOCK");
  assert.equal(await decide(strict, "Publish the blog post"), "ALLOW");
});
