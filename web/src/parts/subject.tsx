import type { ComponentChildren } from "preact";
import type { Subject } from "../api/types";
import { isOnGitHub, shortCommit } from "../text/format";
import { Icon } from "./icon";

type Revision = Omit<Subject, "skill">;

export function RevisionLine({ subject, isLinked, children }: { subject: Revision; isLinked?: boolean; children?: ComponentChildren }) {
  const { repositoryUrl, resolvedRef: ref, resolvedCommitSha: commit } = subject;
  const short = <code title={commit}>{shortCommit(commit)}</code>;
  return (
    <p class="meta">
      {ref.type !== "commit" && (
        <span>
          <Icon name={ref.type === "pull" ? "branch" : ref.type} />
          {ref.type === "pull" ? "Pull request " : <span class="unseen">{ref.type} </span>}
          <bdi>{ref.value}</bdi>
        </span>
      )}
      <span>
        <Icon name="commit" />
        <span class="unseen">commit </span>
        {isLinked && isOnGitHub(repositoryUrl) ? <a href={`${repositoryUrl}/commit/${commit}`}>{short}</a> : short}
      </span>
      {children}
    </p>
  );
}
