import type { Decision, DecisionStatement } from "../api/types";
import { toneOf } from "./tone";

/** An ALLOW that may not be acted on is not to look like one that may. */
export const toneOfDecision = ({ verdict, execute }: DecisionStatement) => (verdict === "ALLOW" && !execute ? "doubt" : toneOf(verdict));

export function consequence({ verdict, execute }: DecisionStatement): string {
  if (execute) return "The agent may go ahead.";
  if (verdict === "BLOCK") return "The agent must not do this.";
  return verdict === "ERROR" ? "The gate could not decide, so the agent must not go ahead." : "The agent must wait: a person has to decide.";
}

export function decider({ engine, rulesVersion, models }: DecisionStatement): string {
  const judges = models.join(", ");
  if (engine === "hosted") return `The hosted service${judges && `, with ${judges}`}`;
  return `Proofgate's rules${rulesVersion ? ` (version ${rulesVersion})` : ""}${judges ? `, then ${judges}` : ", with no language model"}`;
}

/** What was put to the gate, whichever tool asked. */
export const proposal = ({ request }: Decision) => request.proposed_action ?? request.claim ?? request.action;
