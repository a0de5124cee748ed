import { path } from "../api/client";
import { useAnswer } from "../api/hooks";
import type { Decision, DecisionAnswer } from "../api/types";
import { Icon } from "../parts/icon";
import { Card, Facts, Loading, Notice, PageHead } from "../parts/layout";
import { Unavailable } from "../parts/problem";
import { SealBroken, SealHolds } from "../parts/seal";
import { Download } from "../parts/transfer";
import { Banner, Pill } from "../parts/verdict";
import { canonicalHash, useSealCheck } from "../signature";
import { consequence, decider, toneOfDecision } from "../text/decision";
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
              <dd>{request[name]}</dd>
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

function CheckedDecision({ id, decision }: { id: string; decision: Decision }) {
  const { receipt, answer } = decision;
  const { payload } = receipt;
  const check = useSealCheck(id, receipt);
  if (!check) return <Loading />;
  if (check.fault) return <SealBroken kind="Decision" id={id} fault={check.fault} />;

  const objections = answer.objections.map((objection) => (typeof objection === "string" ? objection : objection.text));
  const download = <Download label="Receipt" fileName={`${id}.json`} from={new Blob([JSON.stringify(receipt)])} />;
  return (
    <div class="stack">
      <PageHead kind="Decision" title="May the agent do this?" status={payload.verdict}>
        <p class="meta"><span><Icon name="waiting" /> {dateAndTime(payload.createdAt)}</span></p>
      </PageHead>
      <Banner word={payload.verdict} tone={toneOfDecision(payload)} headline={consequence(payload)} actions={download}>
        {objections.length > 0 && <ul class="objections" aria-label="Objections">{objections.map((text) => <li>{text}</li>)}</ul>}
        <SealHolds keyId={receipt.keyId} />
      </Banner>
      {answer.context_facts && (
        <Notice tone="info" title="This rests on facts that only the agent's context gave">
          <ul>{answer.context_facts.map((fact) => <li>{fact}</li>)}</ul>
        </Notice>
      )}
      <div class="sides">
        <Request decision={decision} />
        {answer.axes && <Axes axes={answer.axes} />}
      </div>
      <Card title="Who decided">
        <Facts rows={{ "Decided by": decider(payload), "Asked through": <code>{payload.tool}</code>, Receipt: <code>{payload.id}</code> }} />
      </Card>
    </div>
  );
}

export function DecisionPage({ id }: { id: string }) {
  const { answer, error } = useAnswer<Decision>(path`/api/decisions/${id}`);
  return answer ? <CheckedDecision id={id} decision={answer} /> : <Unavailable thing="decision" error={error} />;
}
