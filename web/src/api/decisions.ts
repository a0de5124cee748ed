import type { Sealed } from "./types";

export interface DecisionAnswer {
  local_receipt_id: string;
  recommendation?: string;
  axes?: { axis: string; verdict: string; objection: string }[];
  context_facts?: string[];
  /** From a hook, or from the proxy, which has neither host nor conversation. */
  call?: { host: string; conversation: string; folder: string };
}

export interface DecisionStatement {
  id: string;
  createdAt: string;
  tool: string;
  verdict: string;
  execute: boolean;
  trial?: boolean;
  engine: string;
  rulesVersion: string | null;
  models: string[];
  serviceReceiptId: string | null;
  overruledCommits?: string[];
  requestHash: string;
}

export type Decider = "rules" | "judge" | "hosted" | "policy" | "user" | "nobody";

export interface Decision {
  id: string;
  /** What the server found wrong with the receipt. No other member counts then. */
  fault: string | null;
  subject: string;
  outcome: string;
  decidedBy: Decider;
  words: { text: string; answering?: string }[];
  reasons: string[];
  request: Record<string, string | undefined>;
  answer: DecisionAnswer;
  receipt: Sealed<DecisionStatement>;
}

export interface DecisionList {
  decisions: Decision[];
  nextCursor: string | null;
}
