import type { ProofRun, ProofVerdict, Side } from "../api/proof-types";

const sides: Record<Side, string> = {
  change: "The change",
  base: "The base",
  "change-under-base-tests": "The change under the base's tests",
  "base-under-change-tests": "The base under the change's tests",
};

export const runInWords = ({ side, project, rerun }: ProofRun) => `${sides[side]}${project ? ` in ${project}` : ""}${rerun ? ", again" : ""}`;

/** A summary starts with its verdict, which the pages show apart. */
export const groundsOf = (summary: string) => summary.replace(/^[A-Z]+\. /, "");

export const advice: Record<ProofVerdict, string> = {
  PROVEN: "A proof is worth what the tests are worth: code that recognises their inputs passes them too.",
  HOLDS: "Nothing broke. If the change mends or adds something, no test shows it: add one that fails on the base.",
  REVIEW: "That may be intended. Read what the change did to the tests before you accept it.",
  BROKEN: "What failed on the base as well is not counted against the change.",
  INCONCLUSIVE: "This says nothing about the change, for or against.",
};
