// The members of /openapi.json's shapes that the pages read.
import type { Tone } from "../text/tone";
import type { Standing } from "./run-types";

export type Role = "stranger" | "guest" | "member" | "operator";
export type Verdict = "PASS" | "FAIL" | "INCONCLUSIVE";
type Status = "QUEUED" | "RUNNING" | "COMPLETED" | "TIMEOUT" | "SYSTEM_ERROR";
export type Stage = "REPOSITORY" | "SANDBOX" | "INSTALL" | "BUILD" | "TEST" | "RECEIPT";
export type Outcome = "PENDING" | "RUNNING" | "PASSED" | "FAILED" | "SKIPPED" | "INCONCLUSIVE";

export interface Ref {
  type: "branch" | "tag" | "commit" | "pull";
  value: string;
}

export interface Subject {
  repositoryUrl: string;
  resolvedCommitSha: string;
  resolvedRef: Ref;
  skill: { name: string; version: string; hash: string };
}

/** What a run would do with one project. The first four are the wire contract's, for the skill node-typescript. */
export interface ProjectPlan {
  packageManager?: string;
  lockfile?: string | null;
  nodeVersion?: string | null;
  hasTypeScript?: boolean;
  scripts?: { build: string | null; test: string | null };
}

export interface Inspection extends ProjectPlan {
  repositoryUrl: string;
  requestedRef: Ref;
  resolvedCommitSha: string;
  selectedSkill: string;
  selectedSkillHash: string;
  project?: string;
}

export interface InspectedProject extends ProjectPlan {
  kind: string;
  path: string;
  note: string;
}

export type InspectionResult =
  | { supported: true; inspection: Inspection; projects?: InspectedProject[] }
  | { supported: false; reason: string; reasonCode?: string; message: string };

export interface Check {
  id: string;
  stage: Stage;
  title: string;
  outcome: Outcome;
  startedAt: string | null;
  durationMs: number | null;
  exitCode: number | null;
  summary: string;
}

export interface Report extends Subject {
  runId: string;
  runtimeImageDigest: string;
  verdict: Verdict;
  reasonCode: string | null;
  checks: Check[];
  artifacts?: { id: string; sha256: string }[];
  platformControls?: { control: string; status: string }[];
  durationMs: number;
  completedAt: string;
}

export interface RunState {
  id: string;
  status: Status;
  verdict: Verdict | null;
  activeStage: Stage | null;
  queuePosition: number | null;
  createdAt: string;
  startedAt: string | null;
  completedAt: string | null;
  links: { receipt: string | null };
  systemError: { code: string; message: string } | null;
}

export interface Run extends RunState {
  report: Report | null;
}

export interface LogRecord {
  sequence: number;
  stream: string;
  content: string;
}

export interface Finding {
  code: string;
  message: string;
  subjects: string[];
}

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
}

export interface Sealed<Payload> {
  payload: Payload;
  payloadHash: string;
  keyId: string;
  signature: string;
}

export type Receipt = Sealed<{ id: string; createdAt: string; report: Report }>;

export interface Comparison {
  checks: {
    checkId: string;
    classification: "UNCHANGED" | "RESOLVED" | "NEW" | "ADDED" | "REMOVED";
    baselineOutcome: Outcome | null;
    candidateOutcome: Outcome | null;
  }[];
  driftLabels: string[];
}

export interface Failure {
  check: string;
  test: string | null;
}

export interface ComparisonFindings {
  baselineRunId: string;
  candidateRunId: string;
  details: Finding[];
  summary: { word: string; tone: Tone; headline: string };
  sameRepository: boolean;
  testsChanged: boolean;
  testsCompared: boolean;
  failures: Record<"new" | "before" | "gone", Failure[]>;
}

export interface Job {
  id: string;
  children: { runId: string; status: Status; verdict: Verdict | null; receipt: string | null }[];
  status: "QUEUED" | "RUNNING" | "COMPLETED" | "INCONCLUSIVE";
  verdict: Verdict | null;
  reasonCode: string | null;
  comparison: { consistent: boolean } | null;
}

export interface DifferingFile {
  path: string;
  baselineSha256: string | null;
  candidateSha256: string | null;
}

export interface EvidenceCheck {
  kind: string;
  valid: boolean;
  reason: string | null;
  verdict: string | null;
  execute?: boolean;
  standing?: Standing;
  explanation: string;
}
