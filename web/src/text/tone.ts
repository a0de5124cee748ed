export type Tone = "good" | "bad" | "doubt" | "running" | "waiting" | "pending" | "skipped" | "info";

const tones: Record<string, Tone> = {
  PASS: "good",
  PASSED: "good",
  ALLOW: "good",
  REPRODUCIBLE: "good",
  PROVEN: "good",
  HOLDS: "good",
  FAIL: "bad",
  BROKEN: "bad",
  FAILED: "bad",
  BLOCK: "bad",
  "NOT VALID": "bad",
  RUNNING: "running",
  QUEUED: "waiting",
  PENDING: "pending",
  SKIPPED: "skipped",
};

/** A word that is not known never looks like a success. */
export const toneOf = (word: string) => tones[word] ?? "doubt";
