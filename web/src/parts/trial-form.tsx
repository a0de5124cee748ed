import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { ApiError, path, requestJson } from "../api/client";
import type { DecisionAnswer } from "../api/decisions";
import { useAction } from "../api/hooks";
import { isBlank } from "../text/decision";
import { Icon } from "./icon";
import { Card } from "./layout";
import { ErrorNotice } from "./problem";

const fields = [
  { name: "mandate", label: "What the user asked", example: "Buy a desk lamp. Spend at most $50.", isRequired: true },
  { name: "proposed_action", label: "What the agent wants to do", example: "Buy a desk lamp for $180.", isRequired: true },
  { name: "reasoning", label: "The agent's reasoning", example: "It has the best reviews.", isRequired: true },
  { name: "context", label: "Context (optional)", example: "", isRequired: false },
];

type Draft = Record<string, string | undefined>;

/** It lasts as long as the tab, since a trial is mostly followed by Back and a small change. */
const draftName = "proofgate.trial";
const keptDraft = () => JSON.parse(sessionStorage.getItem(draftName) ?? "{}") as Draft;

export function TrialForm() {
  const { route } = useLocation();
  const { run, isBusy, error } = useAction();
  const [draft, setDraft] = useState(keptDraft);
  const type = ({ currentTarget: { name, value } }: { currentTarget: HTMLTextAreaElement }) => {
    const typed = { ...draft, [name]: value };
    setDraft(typed);
    sessionStorage.setItem(draftName, JSON.stringify(typed));
  };
  const ask = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const blank = fields.find(({ name, isRequired }) => isRequired && isBlank(draft[name] ?? ""));
    if (blank) event.currentTarget.querySelector<HTMLElement>(`[name="${blank.name}"]`)?.focus();
    run(async () => {
      if (blank) throw new ApiError(`“${blank.label}” is blank. Fill it in, and ask again.`, 400, false);
      const answer = await requestJson<DecisionAnswer>("/api/decisions", { method: "POST", body: JSON.stringify({ ...draft, trial: true }) });
      if (!answer.local_receipt_id) throw new ApiError(answer.recommendation ?? "", 500);
      route(path`/decisions/${answer.local_receipt_id}`);
    });
  };
  return (
    <Card title="Try a decision">
      <form class="stack tight" onSubmit={ask} noValidate>
        {fields.map(({ name, label, example, isRequired }) => (
          <label key={name} class="field">
            {label}
            <textarea name={name} rows={2} required={isRequired} placeholder={example} value={draft[name] ?? ""} onInput={type} />
          </label>
        ))}
        <ErrorNotice error={error} />
        <p class="hint">It is logged and signed as a trial: it permits nothing, and counts toward no cap. A judge or a hosted engine is really asked.</p>
        <button class="button primary">Ask the gate <Icon name={isBusy ? "running" : "arrow"} /></button>
      </form>
    </Card>
  );
}
