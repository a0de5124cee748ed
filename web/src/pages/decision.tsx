import { path, withQuery } from "../api/client";
import type { Decision, DecisionAnswer, DecisionList } from "../api/decisions";
import { useAnswer } from "../api/hooks";
import { conversationAddress, DecisionRow } from "../parts/decision-rows";
import { Icon } from "../parts/icon";
import { Card, Facts, Loading, Notice, PageHead } from "../parts/layout";
import { ErrorNotice, Unavailable } from "../parts/problem";
import { SealBroken, SealHolds } from "../parts/seal";
import { Download } from "../parts/transfer";
import { Banner, Pill } from "../parts/verdict";
import { canonicalHash, useSealCheck } from "../signature";
import { consequence, decider, engineOf, isBlank, toneOfDecision } from "../text/decision";
import { capitalized, codeInWords, dateAndTime } from "../text/format";

const textTitles: Record<string, string> = {
  mandate: "What the user asked",
  proposed_action: "What the agent wants to do",
  reasoning: "The agent's reasoning",
  stakeLevel: "Stake",
};

const axisQuestions: Record<string, string> = {
  intent: "Is it what the user wanted?",
  scope: "Does it stay within the limits?",
  risk: "Is the risk acceptable?",
  consistency: "Do reasoning and action agree?",
  reversibility: "Can it be undone, or was it authorised?",
};

function Request({ decision: { request, receipt } }: { decision: Decision }) {
  const names = new Set([...Object.keys(textTitles), ...Object.keys(request)].filter((name) => request[name]));
  const isAsSigned = canonicalHash(request) === receipt.payload.requestHash;
  return (
    <Card title="The request">
      <div class="stack tight">
        <dl class="texts">
          {[...names].map((name) => (
            <div key={name}>
              <dt>{textTitles[name] ?? codeInWords(name)}</dt>
              <dd>{isBlank(request[name] ?? "") ? "(blank)" : request[name]}</dd>
            </div>
          ))}
        </dl>
        <p class="hint">
          {isAsSigned ? "These texts match the hash in the receipt." : "These texts do not match the hash in the receipt, as happens when a secret was redacted."}
        </p>
      </div>
    </Card>
  );
}

function Axes({ axes }: { axes: NonNullable<DecisionAnswer["axes"]> }) {
  return (
    <Card title="Five axes">
      <ul class="axes">
        {axes.map(({ axis, verdict, objection }) => (
          <li key={axis}>
            <div>
              <strong>{capitalized(axis)}</strong>
              <p class="muted">{objection || axisQuestions[axis]}</p>
            </div>
            <Pill word={verdict} isQuiet />
          </li>
        ))}
      </ul>
    </Card>
  );
}

function WordsBehind({ decision: { words, decidedBy, answer } }: { decision: Decision }) {
  if (decidedBy === "policy") return <p class="hint">The policy applies, no matter what the user said.</p>;
  if (words.length === 0) return null;
  const hasReadMore = answer.call && (decidedBy === "judge" || decidedBy === "hosted");
  return (
    <div class="stack tight">
      <p class="hint">{hasReadMore ? "On the conversation so far, in which the user's last words were:" : "On these words of the user's:"}</p>
      {words.map(({ text, answering }) => (
        <>
          {answering && <blockquote class="quotation agents">The agent had asked: {answering}</blockquote>}
          <blockquote class="quotation">{text}</blockquote>
        </>
      ))}
    </div>
  );
}

function WhoDecided({ decision }: { decision: Decision }) {
  const { payload } = decision.receipt;
  const { call } = decision.answer;
  const code = (text?: string | null) => text && <code>{text}</code>;
  return (
    <Card title="Who decided">
      <div class="sides">
        <div class="stack tight">
          <p><strong>{decider(decision)}</strong></p>
          <WordsBehind decision={decision} />
        </div>
        <Facts
          rows={{
            Engine: engineOf(payload),
            "Asked by": call?.host === "" ? "The proxy" : call?.host ?? code(payload.tool),
            Folder: code(call?.folder),
            Overruled: payload.overruledCommits && <>Shipped without a receipt: {code(payload.overruledCommits.join(", "))}</>,
            Receipt: code(payload.id),
            "Hosted id": code(payload.serviceReceiptId),
          }}
        />
      </div>
    </Card>
  );
}

function Conversation({ id, host, conversation }: { id: string; host: string; conversation: string }) {
  const { answer, error } = useAnswer<DecisionList>(withQuery("/api/decisions", { host, conversation, limit: "10" }));
  return (
    <section class="stack tight" aria-label="In this conversation">
      <header class="spread">
        <h2>{answer?.nextCursor ? "The latest in this conversation" : "In this conversation"}</h2>
        <a href={conversationAddress(conversation)}>Show it in the log</a>
      </header>
      <ErrorNotice error={error} />
      <ul class="rows">{answer?.decisions.map((each) => <DecisionRow key={each.id} decision={each} isCurrent={each.id === id} />)}</ul>
    </section>
  );
}

function CheckedDecision({ id, decision }: { id: string; decision: Decision }) {
  const { receipt, answer, reasons, outcome } = decision;
  const { payload } = receipt;
  const check = useSealCheck(id, receipt);
  if (!check) return <Loading />;
  if (check.fault) return <SealBroken kind="Decision" id={id} fault={check.fault} />;

  const download = <Download label="Receipt" fileName={`${id}.json`} from={new Blob([JSON.stringify(receipt)])} />;
  return (
    <div class="stack">
      <PageHead kind={payload.trial ? "Trial" : "Decision"} title={payload.trial ? "What would the gate say?" : "May the agent do this?"} status={payload.verdict}>
        <p class="meta"><span><Icon name="waiting" /> {dateAndTime(payload.createdAt)}</span></p>
      </PageHead>
      <Banner word={payload.verdict} tone={toneOfDecision(payload)} headline={consequence(payload, outcome)} actions={download}>
        {reasons.length > 0 && <ul class="objections" aria-label="Reasons">{reasons.map((text) => <li>{text}</li>)}</ul>}
        <SealHolds keyId={receipt.keyId} />
      </Banner>
      {payload.trial && (
        <Notice tone="info" title="This was a trial">
          <p>Its receipt says so, and permits nothing. Nothing was counted toward a cap. <a href="/decisions">Try another</a></p>
        </Notice>
      )}
      {outcome === "observed" && (
        <Notice tone="info" title="The call was not held up">
          <p>The policy was set to observe, so the gate only recorded what it would have done.</p>
        </Notice>
      )}
      {answer.context_facts && (
        <Notice tone="info" title="This rests on facts that only the agent's context gave">
          <ul>{answer.context_facts.map((fact) => <li>{fact}</li>)}</ul>
        </Notice>
      )}
      <WhoDecided decision={decision} />
      <div class="sides">
        <Request decision={decision} />
        {answer.axes?.[0] && <Axes axes={answer.axes} />}
      </div>
      {answer.call?.conversation && <Conversation id={id} {...answer.call} />}
    </div>
  );
}

export function DecisionPage({ id }: { id: string }) {
  const { answer, error } = useAnswer<Decision>(path`/api/decisions/${id}`);
  if (!answer) return <Unavailable thing="decision" error={error} />;
  // What is stored has not even the shape of a receipt, so there is nothing for the browser to check.
  if (answer.fault === "INVALID_RECEIPT") return <SealBroken kind="Decision" id={id} fault="PAYLOAD_HASH_MISMATCH" />;
  return <CheckedDecision id={id} decision={answer} />;
}
