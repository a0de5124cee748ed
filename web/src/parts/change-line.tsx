import type { ComponentChildren } from "preact";
import type { Change, ProofCommit } from "../api/proof-types";
import { RevisionLine } from "./subject";

/** From the base to the change. What is given stands after them. */
export function ChangeLine({ of: { repositoryUrl, base, change }, isLinked, children }: { of: Change; isLinked?: boolean; children?: ComponentChildren }) {
  const subjectOf = ({ commit, ref }: ProofCommit) => ({ repositoryUrl, resolvedCommitSha: commit, resolvedRef: ref });
  return (
    <div class="change-line">
      <RevisionLine subject={subjectOf(change)} isLinked={isLinked} />
      <span>over</span>
      <RevisionLine subject={subjectOf(base)} isLinked={isLinked}>{children}</RevisionLine>
    </div>
  );
}
