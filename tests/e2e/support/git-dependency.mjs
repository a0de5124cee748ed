import { join } from "node:path";
import { commit, git, repository } from "./repository.mjs";

/** acme/NAME in the mirror, with `filesFor(version)` at the tag v1, and a later commit on main. */
export function publishTwice(proofgate, name, filesFor) {
  const folder = repository({ README: "" }, join(proofgate.mirror, "acme", name));
  const first = commit(folder, filesFor("1.0.0"));
  git(folder, "tag", "v1");
  return { url: `https://github.com/acme/${name}`, first, second: commit(folder, filesFor("2.0.0")) };
}

/** The commits that a run's attestation lists, if its receipt signs any. */
export async function signedCommits(proofgate, run) {
  if (!run.report.artifacts.some(({ id }) => id === "git-dependencies")) return [];
  const { stdout } = await proofgate.run(["export", run.id, "--as", "attestation", "-o", "-"]);
  return JSON.parse(/"commits":(\[.*?\])/.exec(atob(JSON.parse(stdout).payload))[1]);
}
