import type { Decider, Decision, DecisionStatement } from "../api/decisions";
import { toneOf } from "./tone";

/** An ALLOW that may not be acted on is not to look like one that may. */
export function toneOfDecision({ verdict, execute, trial }: { verdict: string; execute?: boolean; trial?: boolean }) {
  if (verdict !== "ALLOW" || execute) return toneOf(verdict);
  return trial ? "info" : "doubt";
}

export function consequence({ verdict, execute, trial }: DecisionStatement, outcome: string): string {
  if (execute) return outcome === "approved" ? "The user approved this, so the agent may go ahead." : "The agent may go ahead.";
  if (trial && verdict === "ALLOW") return "The gate would allow this. A trial permits nothing.";
  if (verdict === "BLOCK") return "The agent must not do this.";
  return verdict === "ERROR" ? "The gate could not decide, so the agent must not go ahead." : "The agent must wait: a person has to decide.";
}

export const deciders: Record<Decider, string> = {
  rules: "The rules",
  judge: "A judge",
  hosted: "The hosted engine",
  policy: "The policy",
  user: "The user's approval",
  nobody: "Nobody",
};

export function decider({ decidedBy, receipt: { payload: { models } } }: Decision): string {
  return decidedBy === "judge" ? `The judge${models.length > 1 ? "s" : ""} ${models.join(", ")}` : deciders[decidedBy];
}

/** Who was asked, which is not always who had the last word. */
export function engineOf({ engine, rulesVersion, models }: DecisionStatement): string {
  const judges = models.join(", ");
  if (engine === "hosted") return `The hosted service${judges && `, with ${judges}`}`;
  return `Proofgate's rules${rulesVersion ? ` (version ${rulesVersion})` : ""}${judges ? `, then ${judges}` : ", with no language model"}`;
}

/** It has nothing that an eye could see. */
export const isBlank = (text: string) => !/[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u.test(text);
