// The members of a proof that the pages read.
import type { Standing } from "./run-types";
import type { Ref, TestCounts } from "./types";

export type ProofVerdict = "PROVEN" | "HOLDS" | "REVIEW" | "BROKEN" | "INCONCLUSIVE";
export type Side = "base" | "change" | "change-under-base-tests" | "base-under-change-tests";
export type TestList = "broken" | "disputed" | "proving" | "flaky" | "failingBefore";

export interface ProofCommit {
  commit: string;
  ref: Ref;
}

export interface Change {
  repositoryUrl: string;
  base: ProofCommit;
  change: ProofCommit;
}

export interface ProofRun {
  side: Side;
  id: string;
  project: string | null;
  reused: boolean;
  rerun: boolean;
}

export interface ListedTest {
  name: string;
  file: string;
  message: string;
}

/** The predicate of its attestation. */
export interface SignedProof extends Change {
  id: string;
  verdict: ProofVerdict;
  summary: string;
  reasonCode: string | null;
  reason: string | null;
  project: string | null;
  details: Record<TestList, ListedTest[]>;
  diffs: { path: string; diff: string }[];
  tests: TestCounts;
  notes: string[];
  runs: ProofRun[];
  completedAt: string;
  proofgate: { receipt: { keyId: string } };
}

/** What the server says of it. */
export interface ProofState extends Change {
  id: string;
  status: "RUNNING" | "COMPLETED";
  standing: Standing;
  summary?: string;
  waitingFor?: string | null;
  runsSoFar?: ProofRun[];
  public: boolean;
  mayCancel: boolean;
  createdAt: string;
}

export interface ProofList {
  proofs: ProofState[];
  nextCursor: string | null;
}

export interface SideResult {
  runId: string;
  outcome: "passed" | "failed" | "skipped";
  message: string;
}

export interface ComparedTest {
  name: string;
  file: string;
  project: string | null;
  results: Partial<Record<Side, SideResult>>;
}

export interface ComparedTests {
  tests: ComparedTest[];
  total: number;
  /** Runs that this caller may not read. */
  hiddenRuns: number;
}
