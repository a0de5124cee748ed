import { path, withQuery } from "../api/client";
import type { Decision } from "../api/decisions";
import { decider, isBlank, toneOfDecision } from "../text/decision";
import { explain } from "../text/explanations";
import { Ago } from "./layout";
import { Pill } from "./verdict";

const marks: Record<string, string> = { trial: "Trial", approved: "Approved", observed: "Only observed" };

export const conversationAddress = (conversation: string) => withQuery("/decisions", { conversation });

/** What is not signed says nothing, so it shows no more than its page does. */
function InvalidRow({ id, fault }: { id: string; fault: string }) {
  return (
    <li class="row decision-row">
      <Pill word="NOT VALID" />
      <div class="row-main">
        <a href={path`/decisions/${id}`}><code>{id}</code></a>
        <p class="muted">{explain(fault)}</p>
      </div>
    </li>
  );
}

export function DecisionRow({ decision, isCurrent }: { decision: Decision; isCurrent?: boolean }) {
  const { id, fault, subject, outcome, words } = decision;
  if (fault) return <InvalidRow id={id} fault={fault} />;
  const { payload } = decision.receipt;
  const lastWords = words.at(-1)?.text.slice(0, 200);
  return (
    <li class="row decision-row">
      <div class="marks">
        <Pill word={payload.verdict} tone={toneOfDecision(payload)} />
        {marks[outcome] && <span class="chip">{marks[outcome]}</span>}
      </div>
      <div class="row-main">
        <a href={path`/decisions/${id}`} aria-current={isCurrent ? "page" : undefined}>{isBlank(subject) ? "(blank)" : subject.trim().slice(0, 200)}</a>
        <p class="muted">{decider(decision)}{lastWords && <>, on <q><bdi>{lastWords}</bdi></q></>}</p>
      </div>
      <p class="row-end"><Ago time={payload.createdAt} /></p>
    </li>
  );
}

const callOf = ({ fault, answer }: Decision) => (!fault && answer.call?.conversation ? answer.call : undefined);

/** A conversation's decisions stand where its newest does. Those of no conversation stay in their order between them. */
function inGroups(decisions: Decision[]): Decision[][] {
  const groups = new Map<string, Decision[]>();
  let stretch = 0;
  for (const decision of decisions) {
    const call = callOf(decision);
    const key = call ? `${call.host} ${call.conversation}` : String(stretch);
    if (call && !groups.has(key)) stretch += 1;
    groups.set(key, [...(groups.get(key) ?? []), decision]);
  }
  return [...groups.values()];
}

function Group({ decisions }: { decisions: Decision[] }) {
  const call = decisions[0] && callOf(decisions[0]);
  const rows = <ul class="rows">{decisions.map((decision) => <DecisionRow key={decision.id} decision={decision} />)}</ul>;
  if (!call) return rows;
  const folder = decisions.map(({ answer }) => answer.call?.folder).find(Boolean);
  return (
    <div class="conversation" role="group" aria-label={`Conversation ${call.conversation}`}>
      <p class="meta">
        <a href={conversationAddress(call.conversation)}>Conversation <bdi>{call.conversation.slice(0, 13)}</bdi></a>
        <span>{call.host}</span>
        {folder && <code><bdi>{folder}</bdi></code>}
      </p>
      {rows}
    </div>
  );
}

export function DecisionGroups({ decisions }: { decisions: Decision[] }) {
  return <>{inGroups(decisions).map((group) => <Group key={group.at(-1)?.id} decisions={group} />)}</>;
}
