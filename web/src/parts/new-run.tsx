import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { path, post } from "../api/client";
import { useAction, useQuestion } from "../api/hooks";
import type { InspectedProject, Inspection, InspectionResult, ProjectPlan } from "../api/types";
import { useSession } from "../session";
import { repositoryName } from "../text/format";
import { useFields, useIdempotencyKey } from "./form-state";
import { Icon } from "./icon";
import { Facts } from "./layout";
import { ErrorNotice } from "./problem";
import { Refusal } from "./reason";
import { RevisionLine } from "./subject";

const script = (command: string | null) => (command === null ? <span class="muted">None</span> : <code>{command}</code>);

const rowsOf = ({ packageManager, lockfile, nodeVersion, hasTypeScript, scripts }: ProjectPlan) => ({
  ...(packageManager && {
    Install: lockfile ? <>{packageManager}, from <code>{lockfile}</code></> : `${packageManager}, with no lockfile`,
    Node: `${nodeVersion ?? "No version named"}${hasTypeScript ? ", with TypeScript" : ""}`,
  }),
  ...(scripts && { Build: script(scripts.build), Test: script(scripts.test) }),
});

function ProjectFacts({ project }: { project: InspectedProject }) {
  const place = project.path === "." ? "at the top" : <>in <code>{project.path}</code></>;
  return <Facts rows={{ Project: <>{project.kind} {place} <span class="muted">{project.note}</span></>, ...rowsOf(project) }} />;
}

function Inspected({ inspection, projects }: { inspection: Inspection; projects?: InspectedProject[] }) {
  const { repositoryUrl, resolvedCommitSha, requestedRef, selectedSkill, selectedSkillHash } = inspection;
  const { route } = useLocation();
  const { isMember } = useSession();
  const { run, error } = useAction();
  const [isPublic, setPublic] = useState(false);
  const key = useIdempotencyKey([inspection, isPublic]);

  const subject = { repositoryUrl, resolvedCommitSha, resolvedRef: requestedRef };
  const submit = <Answer,>(url: string) => {
    const [name, version] = selectedSkill.split("@");
    const skill = { name, version, hash: selectedSkillHash };
    return post<Answer>(url, { ...subject, skill, project: inspection.project, public: isPublic }, { "Idempotency-Key": key + url });
  };
  const runOnce = async () => route(path`/runs/${(await submit<{ run: { id: string } }>("/api/verify")).run.id}`);
  const runTwice = async () =>
    route(path`/reproducibility/${(await submit<{ reproducibility: { id: string } }>("/api/reproducibility")).reproducibility.id}`);

  return (
    <section class="inspected stack" aria-label="Inspection">
      <header>
        <h2>{repositoryName(repositoryUrl)}</h2>
        <RevisionLine subject={subject} />
      </header>
      {projects?.map((project) => <ProjectFacts project={project} />) ?? <Facts rows={{ Project: !inspection.packageManager && selectedSkill.split("@")[0], ...rowsOf(inspection) }} />}
      <ErrorNotice error={error} />
      <div class="spread">
        <label class="choice">
          <input type="checkbox" checked={isPublic} onChange={(event) => setPublic(event.currentTarget.checked)} />
          {isMember ? "Public: anyone with the link may read it" : "Count it for the commit's public badge"}
        </label>
        <div class="actions">
          <button type="button" class="button" onClick={() => run(runTwice)}>Check reproducibility</button>
          <button type="button" class="button primary" onClick={() => run(runOnce)}>Start the run <Icon name="arrow" /></button>
        </div>
      </div>
    </section>
  );
}

export function NewRun() {
  const { ask, withdraw, isBusy, answer: result, error } = useQuestion<InspectionResult>();
  // What is shown, and would be run, is never for other text than the fields hold.
  const { typed, field } = useFields({ source: "", ref: "" }, withdraw);

  const inspect = (event: Event) => {
    event.preventDefault();
    ask((signal) => post("/api/inspect/pasted", { source: typed.source, ref: typed.ref.trim() || undefined }, undefined, signal));
  };

  return (
    <div class="card stack">
      <form class="source-form" aria-label="Inspect a repository" onSubmit={inspect}>
        <label class="field">
          GitHub repository
          <input required placeholder="github.com/owner/name" {...field("source")} />
        </label>
        <label class="field">
          Branch, tag or commit
          <input placeholder="Default branch" {...field("ref")} />
        </label>
        <button class={result?.supported ? "button" : "button primary"}>
          <Icon name={isBusy ? "running" : "search"} /> Inspect
        </button>
      </form>
      <ErrorNotice error={error} />
      {isBusy && (
        <div class="spread">
          <p class="hint">Asking the repository's host.</p>
          <button type="button" class="button small" onClick={withdraw}>Cancel</button>
        </div>
      )}
      {result?.supported === false && <Refusal code={result.reasonCode ?? result.reason} message={result.message} />}
      <p class="unseen" role="status">{result?.supported && "This commit can be verified."}</p>
      {result?.supported && <Inspected inspection={result.inspection} projects={result.projects} />}
    </div>
  );
}
