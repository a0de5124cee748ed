import { useLocation } from "preact-iso/router";
import { ApiError, path, requestJson, withQuery } from "../api/client";
import { useAction, useAnswer } from "../api/hooks";
import type { Decision, DecisionAnswer, DecisionList } from "../api/types";
import { Icon } from "../parts/icon";
import { Ago, Card, PageHead, Pager } from "../parts/layout";
import { ErrorNotice, Unavailable } from "../parts/problem";
import { Pill } from "../parts/verdict";
import { proposal, toneOfDecision } from "../text/decision";

const fields = [
  { name: "mandate", label: "What the user asked", example: "Buy a desk lamp. Spend at most $50." },
  { name: "proposed_action", label: "What the agent wants to do", example: "Buy a desk lamp for $180." },
  { name: "reasoning", label: "The agent's reasoning", example: "It has the best reviews." },
  { name: "context", label: "Context (optional)", example: "" },
];

function TryDecision() {
  const { route } = useLocation();
  const { run, isBusy, error } = useAction();
  const ask = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const body = JSON.stringify(Object.fromEntries(new FormData(event.currentTarget)));
    run(async () => {
      const answer = await requestJson<DecisionAnswer & { recommendation: string }>("/api/decisions", { method: "POST", body });
      if (!answer.local_receipt_id) throw new ApiError(answer.recommendation, 500);
      route(path`/decisions/${answer.local_receipt_id}`);
    });
  };
  return (
    <Card title="Try a decision">
      <form class="stack tight" onSubmit={ask}>
        {fields.map(({ name, label, example }) => (
          <label key={name} class="field">
            {label}
            <textarea name={name} rows={2} required={name !== "context"} placeholder={example} />
          </label>
        ))}
        <ErrorNotice error={error} />
        <div class="spread">
          <p class="hint">Nothing is carried out.</p>
          <button class="button primary">Ask the gate <Icon name={isBusy ? "running" : "arrow"} /></button>
        </div>
      </form>
    </Card>
  );
}

function DecisionRow({ decision }: { decision: Decision }) {
  const { payload } = decision.receipt;
  return (
    <li class="row">
      <Pill word={payload.verdict} tone={toneOfDecision(payload)} />
      <div class="row-main">
        <a href={path`/decisions/${decision.id}`}>{proposal(decision)?.slice(0, 200) ?? payload.tool}</a>
        <p class="muted">{decision.request.mandate?.slice(0, 200) ?? payload.tool}</p>
      </div>
      <p class="row-end"><Ago time={payload.createdAt} /></p>
    </li>
  );
}

export function DecisionsPage() {
  const { cursor } = useLocation().query;
  const { answer, error } = useAnswer<DecisionList>(withQuery("/api/decisions", { cursor }), () => 5000);
  if (!answer) return <Unavailable thing="gate's log" error={error} />;
  return (
    <div class="stack">
      <PageHead title="Decisions">
        <p class="lead">What agents wanted to do, and whether the user's request allowed it. This log is private.</p>
      </PageHead>
      <div class="columns reversed">
        <section class="stack tight" aria-label="The gate's log">
          {answer.decisions.length === 0 && (
            <p class="empty">No decision yet. Try one here, or put the gate in front of an agent with <code>proofgate setup HOST</code>.</p>
          )}
          <ul class="rows">{answer.decisions.map((decision) => <DecisionRow key={decision.id} decision={decision} />)}</ul>
          <Pager newest={cursor ? "/decisions" : null} older={answer.nextCursor && withQuery("/decisions", { cursor: answer.nextCursor })} />
        </section>
        <TryDecision />
      </div>
    </div>
  );
}
