import { useLocation } from "preact-iso/router";
import { withQuery } from "../api/client";
import type { DecisionList } from "../api/decisions";
import { useAnswer } from "../api/hooks";
import { DecisionGroups } from "../parts/decision-rows";
import { Loading, PageHead, Pager } from "../parts/layout";
import { ErrorNotice, TryAgain, Unavailable } from "../parts/problem";
import { SearchField } from "../parts/search";
import { TrialForm } from "../parts/trial-form";
import { useSession } from "../session";
import { deciders } from "../text/decision";

type Filter = Record<string, string | undefined>;

const verdicts = ["ALLOW", "REVIEW", "BLOCK", "UNCERTAIN", "UNKNOWN", "ERROR"];

const choices: { name: string; label: string; options: Record<string, string> }[] = [
  { name: "verdict", label: "Verdict", options: { "": "Any", ...Object.fromEntries(verdicts.map((word) => [word, word])) } },
  { name: "decidedBy", label: "Decided by", options: { "": "Anyone", ...deciders } },
  { name: "trials", label: "Trials", options: { "": "With trials", none: "No trials", only: "Only trials" } },
];

/** The address has the API's own parameters. */
const parameters = ["search", ...choices.map(({ name }) => name), "conversation"];

function FilterForm({ filter }: { filter: Filter }) {
  const { route } = useLocation();
  const apply = (form: HTMLFormElement | null) => {
    const chosen = Object.fromEntries(new FormData(form ?? undefined)) as Filter;
    route(withQuery("/decisions", { ...filter, ...chosen, search: chosen.search?.trim() }));
  };
  const submit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    apply(event.currentTarget);
  };
  return (
    <form role="search" class="log-filter" onSubmit={submit}>
      <div class="find">
        <SearchField label="Search the decisions" placeholder="Search actions, requests and reasons" search={filter.search ?? ""} />
      </div>
      {choices.map(({ name, label, options }) => (
        <div key={name} class="field">
          <label for={`filter-${name}`}>{label}</label>
          <select id={`filter-${name}`} name={name} value={optionFor(options, filter[name])} onChange={(event) => apply(event.currentTarget.form)}>
            {Object.entries(options).map(([value, text]) => <option key={value} value={value}>{text}</option>)}
          </select>
        </div>
      ))}
    </form>
  );
}

/** The server takes a choice in any letter case. */
const optionFor = (options: Record<string, string>, given = "") => Object.keys(options).find((value) => value.toLowerCase() === given.toLowerCase()) ?? "";

export function DecisionsPage() {
  const { query } = useLocation();
  const { isMember } = useSession();
  const { cursor } = query;
  const filter: Filter = Object.fromEntries(parameters.map((name) => [name, query[name]]));
  const isFiltered = Object.values(filter).some(Boolean);
  const { answer, error } = useAnswer<DecisionList>(withQuery("/api/decisions", { ...filter, cursor }), () => 5000);
  if (!isMember) return <Unavailable thing="gate's log" error={error} />;

  const address = (page?: string) => withQuery("/decisions", { ...filter, cursor: page });
  const nothing = isFiltered || cursor
    ? "No decision matches."
    : <>No decision yet. Try one here, or put the gate in front of an agent with <code>proofgate setup HOST</code>.</>;
  return (
    <div class="stack">
      <PageHead title="Decisions">
        <p class="lead">What agents wanted to do, and whether the user's request allowed it. This log is private.</p>
      </PageHead>
      <div class="columns log-and-form">
        <section class="stack tight" aria-label="The gate's log">
          <FilterForm filter={filter} />
          {isFiltered && (
            <p class="meta">
              {filter.conversation && <span>Only the conversation <code><bdi>{filter.conversation}</bdi></code></span>}
              <a href="/decisions">Show all decisions</a>
            </p>
          )}
          <ErrorNotice error={error} />
          {error && error.status !== 400 && <p><TryAgain /></p>}
          {!answer && !error && <Loading />}
          {answer?.decisions.length === 0 && <p class="empty">{nothing}</p>}
          <DecisionGroups decisions={answer?.decisions ?? []} />
          <Pager newest={cursor ? address() : null} older={answer?.nextCursor ? address(answer.nextCursor) : null} />
        </section>
        <TrialForm />
      </div>
    </div>
  );
}
