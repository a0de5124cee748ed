// What the pages read of a run beyond the wire contract's object.
import type { Tone } from "../text/tone";
import type { Finding, Outcome, RunState, Stage, Subject, TestCounts } from "./types";

/** What a result is worth. The server decides it, and the pages only show it. */
export interface Standing {
  code: string;
  label: string;
  tone: Tone;
}

export interface RunSummary extends RunState {
  subject: Subject;
  borrowsTests: boolean;
  standing: Standing;
  receiptFault: string | null;
  public: boolean;
  readableById: boolean;
  mayCancel: boolean;
  reproducibilityId: string | null;
  stageDurationsMs: Partial<Record<Stage, number>>;
}

export interface RunList {
  runs: RunSummary[];
  nextCursor: string | null;
}

export interface Project {
  kind: string;
  path: string;
  outcome: Outcome;
  note: string;
}

export type TestOutcome = keyof TestCounts;

export interface TestResult {
  name: string;
  file: string;
  outcome: TestOutcome;
  durationMs?: number;
  message?: string;
  /** Its place in `projects`, when several were run. */
  project?: number;
}

export interface TestPage {
  tests: TestResult[];
  nextCursor: string | null;
}

export interface RunFindings {
  findings: Finding[];
  projects: Project[];
  runtime: string | null;
  dependencies: { pinned: boolean; files: string; packages: number } | null;
  tests: TestCounts | null;
  testsSource: "report" | "text" | "mixed" | null;
  failures: { name: string; file: string; message: string }[];
  failedTests: string[];
}
