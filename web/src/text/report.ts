import type { Standing } from "../api/run-types";
import type { Report, TestCounts } from "../api/types";
import { explain } from "./explanations";
import { shortCommit } from "./format";
import { projectInWords } from "./tests";

const checkOf = (report: Report, id: string) => report.checks.find((check) => check.id === id);

export const decidingCheck = (report: Report) => report.checks.find(({ outcome }) => outcome === (report.verdict === "FAIL" ? "FAILED" : "INCONCLUSIVE"));

const failedParts: Record<string, string> = { install: "An install script of this commit", build: "The build", test: "The test script" };

/** The commit whose tests were run in place of this one's. */
export const testsFrom = (report: Report) => checkOf(report, "tests-from")?.title.split(" ").at(-1);

const countedTests = (report: Report) => checkOf(report, "tests-counted")?.outcome === "PASSED";

/** Each as "KIND in FOLDER", or "KIND at the top". */
export const projectsNotRun = (report: Report) =>
  report.checks.filter(({ id, outcome }) => id.startsWith("project:") && outcome === "SKIPPED").map(({ summary }) => projectInWords(summary.split("\n")[0] ?? ""));

/** The reason for a standing in one sentence. */
export function headline(report: Report, { code }: Standing): string {
  if (code === "PASS_BESIDE_FAILURES") return "Its receipt says PASS, but tests failed. Release 0.1.0 went by the script's exit code alone.";
  if (report.reasonCode) return explain(report.reasonCode);
  const failed = decidingCheck(report);
  if (failed) return `${failedParts[failed.id] ?? failed.title} failed${failed.exitCode ? ` with exit code ${failed.exitCode}` : ""}.`;
  if (!countedTests(report)) return "Its scripts succeeded, but no passing test was counted.";
  const other = testsFrom(report);
  const builds = checkOf(report, "build")?.outcome === "PASSED" ? ", builds" : "";
  const what = projectsNotRun(report).length > 0 ? "The part that was run" : "This commit";
  return `${what} installs${builds} and passes ${other ? `the tests of commit ${shortCommit(other)}` : "its tests"}.`;
}

export function signedTestCounts(report: Report): TestCounts | null {
  const counts = /^(\d+) passed, (\d+) failed, (\d+) skipped$/.exec(checkOf(report, "tests-counted")?.summary ?? "");
  return counts && { passed: Number(counts[1]), failed: Number(counts[2]), skipped: Number(counts[3]) };
}
