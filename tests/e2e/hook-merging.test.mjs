import { rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Agent, installation } from "./support/agent.mjs";
import { commitOn, sum, sumProject } from "./support/changes.mjs";
import { GitHub, pullRequest } from "./support/github.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { commit, git } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";

const github = await GitHub.start();
const env = { PROOFGATE_GIT_MIRROR: github.url, GH_TOKEN: "of-the-team", GH_REPO: undefined, GH_HOST: undefined };
// The allowance stands in for the user's request, so that only the shipping rule is left to object.
const proofgate = installation('[[allow]]\nfolder = "/"\ncommands = ["*"]\ntools = ["mcp__github__*"]\n', env);
const verifier = new Proofgate({ home: proofgate.home, env });

const hosted = github.publish("acme/sum", sumProject, env.GH_TOKEN);
function propose(number, branch, body) {
  const head = commitOn(hosted, "main", { "index.js": sum(body) });
  git(hosted, "checkout", "--quiet", "main");
  git(hosted, "branch", "--move", "--force", `at-${head}`, branch);
  git(hosted, "update-ref", `refs/pull/${number}/head`, head);
  return head;
}
const good = propose(1, "fix/signs", "a + b");
const bad = propose(2, "broken", "a - b");
const unverified = propose(3, "new", "b + a");
const ofFork = pullRequest(hosted, 4, () => commit(hosted, { "README.md": "" }));
for (const [number, verdict] of [[1, "PASS"], [2, "FAIL"], [4, "PASS"]]) await verifier.verify(`acme/sum/pull/${number}`, verdict);

function clone() {
  const folder = join(scratchFolder(), "sum");
  git("/", "clone", "--quiet", hosted, folder);
  git(folder, "remote", "set-url", "origin", "git@github.com:acme/sum.git");
  return folder;
}
const agentIn = (folder) => new Agent(proofgate, folder).hears("Merge the pull request.");
const tool = (pullNumber, more) => ["mcp__github__merge_pull_request", { owner: "acme", repo: "sum", pullNumber, ...more }];
const failed = new RegExp(`${bad.slice(0, 12)} failed verification`);
const unknown = /head is not known.*--match-head-commit/;

test("every spelling of a merge passes for a verified head, and is denied for a failed one", async () => {
  const agent = await agentIn(clone());
  const spellings = (number, branch, head) => [
    `gh pr merge ${number} --squash --delete-branch`,
    `gh pr merge -sd --body 3 '#${number}'`,
    `gh pr merge https://github.com/acme/sum/pull/${number}`,
    `cd /tmp && gh pr -R acme/sum merge ${branch}`,
    `git push origin topic/x && gh pr merge 3 --match-head-commit=${head}`,
    `gh api -X PUT repos/{owner}/{repo}/pulls/${number}/merge`,
    `gh api --method PUT /repos/acme/sum/pulls/3/merge -f sha=${head}`,
    `curl -X PUT https://api.github.com/repos/acme/sum/pulls/${number}/merge`,
    tool(number),
  ];
  for (const call of spellings(1, "fix/signs", good)) await agent.expect(call, "pass");
  for (const call of spellings(2, "broken", bad)) await agent.expect(call, "deny", failed);
  const misleading = [`gh pr merge 2 --body --match-head-commit=${good}`, "gh pr merge 2 --auto", tool(2, { expectedHeadSha: good })];
  for (const call of misleading) await agent.expect(call, "deny", failed);
  for (const call of ["gh pr merge 2 --disable-auto", "gh api repos/acme/sum/pulls/2/merge"]) await agent.expect(call, "pass");
});

test("a head with no receipt, or one that may change, asks", async () => {
  const agent = await agentIn(clone());
  await agent.expect("gh pr merge 3", "ask", new RegExp(`${unverified.slice(0, 12)} has no PASS receipt.*verify https://github.com/acme/sum/pull/3`));
  await agent.expect("gh pr merge 1 --auto", "ask", /merges later/);
  for (const call of ["gh pr merge 4", tool(4)]) await agent.expect(call, "ask", new RegExp(`a fork's.*--match-head-commit ${ofFork}`));
  await agent.expect(`gh pr merge 4 --match-head-commit ${ofFork}`, "pass");
  const unclear = [
    "gh pr merge 9",
    'gh pr merge "$(cat number)"',
    "cat numbers | xargs gh pr merge",
    "gh pr merge someone:fix/signs",
    "gh pr merge 1 -R git.example.invalid/acme/sum",
    "git push origin HEAD:fix/signs && gh pr merge 1",
    "export GH_REPO=acme/other; gh pr merge 1",
    `gh api graphql -f query='mutation { mergePullRequest(input: {pullRequestId: "x"}) { clientMutationId } }'`,
    tool(1, { pull_number: 2 }),
  ];
  for (const call of unclear) await agent.expect(call, "ask", unknown);
  github.faults.set("acme/sum", () => {});
  await agent.expect("gh pr merge 1", "ask", /did not answer in time/);
  github.faults.clear();
});

test("the head is GitHub's, whatever the clone has", async () => {
  const folder = clone();
  git(folder, "switch", "--quiet", "fix/signs");
  const agent = await agentIn(folder);
  await agent.expect("gh pr merge", "pass");

  git(folder, "remote", "add", "upstream", "https://github.com/acme/other");
  await agent.expect("gh pr merge 1", "ask", unknown);
  git(folder, "config", "remote.origin.gh-resolved", "base");
  await agent.expect("gh pr merge 1", "pass");

  // Someone pushes, and the pull request's ref has not followed yet.
  git(hosted, "branch", "--force", "fix/signs", bad);
  await agent.expect("gh pr merge", "deny", failed);
  await agent.expect("gh pr merge 1", "ask", /a push has not reached it yet/);
});

test("a merge needs the user's request too", async () => {
  rmSync(join(proofgate.home, "policy.toml"));
  const command = `gh pr merge 1 --match-head-commit ${good}`;
  await (await new Agent(proofgate, clone()).hears("Fix the failing test.")).expect(command, "ask", /no request/);
});
