import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { path, withQuery } from "../api/client";
import { useAnswer } from "../api/hooks";
import type { RunList, RunSummary } from "../api/run-types";
import { duration, repositoryName, shortCommit } from "../text/format";
import { Icon } from "./icon";
import { Ago, Loading, Pager } from "./layout";
import { ErrorNotice } from "./problem";
import { SearchForm } from "./search";
import { RevisionLine } from "./subject";
import { lookOf, Pill } from "./verdict";

const views: Record<string, { verdict?: string; status?: string }> = {
  All: {},
  Pass: { verdict: "PASS" },
  Fail: { verdict: "FAIL" },
  Inconclusive: { verdict: "INCONCLUSIVE" },
  Running: { status: "RUNNING" },
  Queued: { status: "QUEUED" },
};

function RunRow({ run, isChosen, toggle }: { run: RunSummary; isChosen: boolean; toggle: () => void }) {
  const { subject, startedAt, completedAt } = run;
  const name = repositoryName(subject.repositoryUrl);
  const label = `Compare ${name} at ${shortCommit(subject.resolvedCommitSha)}`;
  return (
    <li class="row with-choice">
      <input type="checkbox" aria-label={label} disabled={!run.links.receipt} checked={isChosen} onChange={toggle} />
      <Pill {...lookOf(run.standing)} />
      <div class="row-main">
        <a href={path`/runs/${run.id}`}>{name}</a>
        <RevisionLine subject={subject}>
          {run.borrowsTests && <span class="chip">With another commit's tests</span>}
          {run.reproducibilityId && <span><a href={path`/reproducibility/${run.reproducibilityId}`}>Reproducibility check</a></span>}
        </RevisionLine>
      </div>
      <p class="row-end">
        <Ago time={run.createdAt} />
        <span>{startedAt && completedAt && duration(Date.parse(completedAt) - Date.parse(startedAt))}</span>
      </p>
    </li>
  );
}

function CompareButton({ chosen }: { chosen: RunSummary[] }) {
  const [older, newer] = chosen.toSorted((left, right) => left.createdAt.localeCompare(right.createdAt));
  if (!older || !newer) return <p class="hint">{older ? "Tick one more run to compare." : "Tick two runs to compare them."}</p>;
  return <a class="button small primary" href={path`/compare/${older.id}/${newer.id}`}>Compare <Icon name="arrow" /></a>;
}

export function RecentRuns({ whenNone }: { whenNone: ComponentChildren }) {
  const { query, route } = useLocation();
  const { show, q: search = "", cursor } = query;
  const [chosen, setChosen] = useState<RunSummary[]>([]);
  const { answer, error } = useAnswer<RunList>(withQuery("/api/runs", { ...views[show ?? "All"], search, cursor }), ({ runs }) =>
    runs.every((run) => run.verdict) ? 5000 : 1000,
  );
  if (answer?.runs.length === 0 && !show && !search && !cursor) return <>{whenNone}</>;

  const address = (change: Record<string, string | null>) => withQuery("/", { show, q: search, ...change });
  const isChosen = (run: RunSummary) => chosen.some(({ id }) => id === run.id);
  const toggle = (run: RunSummary) => setChosen(isChosen(run) ? chosen.filter(({ id }) => id !== run.id) : [...chosen.slice(-1), run]);

  return (
    <section class="stack tight" aria-label="Recent runs">
      <header class="spread list-head">
        <h2>Recent runs</h2>
        <CompareButton chosen={chosen} />
      </header>
      <div class="spread">
        <nav class="tabs" aria-label="Filter the runs">
          {Object.keys(views).map((name) => (
            <a key={name} href={address({ show: name === "All" ? null : name })} aria-current={name === (show ?? "All")}>{name}</a>
          ))}
        </nav>
        <SearchForm of="Runs" label="Find by repository or commit" placeholder="Repository or commit" search={search} onFind={(q) => route(address({ q }))} />
      </div>
      <ErrorNotice error={error} />
      {!answer && !error && <Loading />}
      {answer?.runs.length === 0 && <p class="empty">No run matches. Give a part of a repository's name, its address, or a commit's first digits.</p>}
      <ul class="rows">
        {answer?.runs.map((run) => <RunRow key={run.id} run={run} isChosen={isChosen(run)} toggle={() => toggle(run)} />)}
      </ul>
      <Pager newest={cursor ? address({}) : null} older={answer?.nextCursor ? address({ cursor: answer.nextCursor }) : null} />
    </section>
  );
}
