import type { ComparisonFindings, Report } from "../api/types";
import { plural } from "./format";
import { countedTests, signedTestCounts } from "./report";
import type { Tone } from "./tone";

interface TestChange {
  word: string;
  words: string;
}

const setUpChanged = { word: "TEST SET-UP CHANGED", words: "The candidate runs its tests in another way, which may ask less." };

/** By the finding's code, the gravest first. */
const testChanges: Record<string, TestChange> = {
  TESTS_SKIPPED: { word: "TESTS SKIPPED", words: "The candidate skips tests that the baseline ran, so it is asked less." },
  TESTS_REMOVED: { word: "TESTS REMOVED", words: "The candidate removes or moves tests that the baseline ran, so it may be asked less." },
  TEST_RUNNER_CHANGED: setUpChanged,
  TEST_SCRIPT_CHANGED: setUpChanged,
  TEST_CONFIG_CHANGED: setUpChanged,
  TESTS_MODIFIED: { word: "TESTS EDITED", words: "Tests were edited, and none was skipped or removed. They may be stronger or weaker, which a proof can tell." },
};

export const isWeakening = (code: string) => code in testChanges;

/** `changes` is null for runs of different repositories, whose tests say nothing of each other. */
export function summaryOf(before: Report, after: Report, changes: ComparisonFindings | null, isCompatible: boolean): { word: string; tone: Tone; headline: string } {
  const verdicts = before.verdict === after.verdict ? `Both verdicts are ${after.verdict}.` : `The verdict went from ${before.verdict} to ${after.verdict}.`;
  const summary = (word: string, tone: Tone, more = "") => ({ word, tone, headline: `${verdicts} ${more}`.trim() });
  if (!changes) return summary("NOT COMPARABLE", "doubt", "The runs are of different repositories.");

  const newFailures = changes.failures.new.length;
  if (newFailures > 0 && before.verdict === "INCONCLUSIVE") return summary("FAILING", "bad", `The candidate has ${plural(newFailures, "failure")} that the baseline did not show.`);
  if (newFailures > 0) return summary("REGRESSED", "bad", `The candidate has ${plural(newFailures, "new failure")}.`);
  if (before.verdict === "PASS" && after.verdict === "FAIL") return summary("REGRESSED", "bad");

  const testChange = Object.entries(testChanges).find(([code]) => changes.details.some((finding) => finding.code === code))?.[1];
  if (after.verdict === "FAIL") return summary("STILL FAILING", "bad", testChange?.words);
  const staysGreen = isCompatible && before.verdict === "PASS" && after.verdict === "PASS" && countedTests(after);
  // An edit that ends a failure may have hidden it.
  if (testChange) return summary(testChange.word, staysGreen && testChange === testChanges.TESTS_MODIFIED ? "info" : "doubt", testChange.words);
  if (!isCompatible) return summary("NOT COMPARABLE", "doubt", "The runs differ in more than their commit.");
  if (before.verdict === "INCONCLUSIVE" || after.verdict === "INCONCLUSIVE") return summary("INCONCLUSIVE", "doubt");
  if (!countedTests(after)) return summary("UNTESTED", "doubt", "No passing test of the candidate was counted.");
  if (before.verdict === "FAIL") return summary("FIXED", "good");
  const added = (signedTestCounts(after)?.passed ?? 0) - (signedTestCounts(before)?.passed ?? 0);
  return summary("STILL PASSING", "good", added > 0 ? `The candidate passes ${plural(added, "more test")}.` : "");
}
