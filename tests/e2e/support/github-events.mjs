import { git } from "./repository.mjs";

/** Opens a pull request from this commit, with GitHub's trial merge into main, and gives its event. */
export function pullRequestEvent(folder, number, head, fields = {}) {
  const base = git(folder, "rev-parse", "main");
  const sha = git(folder, "commit-tree", git(folder, "merge-tree", "--write-tree", base, head), "-p", base, "-p", head, "-m", "Merge");
  git(folder, "update-ref", `refs/pull/${number}/head`, head);
  git(folder, "update-ref", `refs/pull/${number}/merge`, sha);
  // As for a fork, no branch has the commit.
  git(folder, "checkout", "--quiet", "main");
  git(folder, "update-ref", "-d", `refs/heads/at-${head}`);
  const pull = { number, base: { ref: "main", sha: base }, head: { ref: "topic", sha: head }, ...fields };
  return { name: "pull_request", ref: `refs/pull/${number}/merge`, sha, payload: { pull_request: pull } };
}

export const pushEvent = (branch, before, sha, forced = false) => ({ name: "push", ref: `refs/heads/${branch}`, sha, payload: { before, after: sha, forced } });
