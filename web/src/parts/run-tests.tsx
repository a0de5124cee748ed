import { useEffect, useMemo, useState } from "preact/hooks";
import type { RunFindings, TestOutcome, TestResult } from "../api/run-types";
import { type TestResults, useTestResults } from "../api/test-results";
import { capitalized, count, plural } from "../text/format";
import { firstFailures, matcherFor } from "../text/tests";
import { Icon } from "./icon";
import { Card } from "./layout";
import { ErrorNotice } from "./problem";
import { RunProjects } from "./run-projects";
import { FailedTests, OtherTests } from "./test-rows";

const outcomes: TestOutcome[] = ["failed", "skipped", "passed"];

/** Until every page is here, and for a run that keeps none, the failures are those that the findings name. */
function listedTests({ tests, isWhole }: TestResults, about: RunFindings): TestResult[] {
  const named = firstFailures(about);
  const failed = tests.filter(({ outcome }) => outcome === "failed").length;
  return failed >= named.length || (isWhole && failed > 0) ? tests : named.concat(tests.filter(({ outcome }) => outcome !== "failed"));
}

function whatIsMissing({ tests, testsSource }: RunFindings, listed: number, isWhole: boolean): string | undefined {
  if (!tests) return "No test was counted. The log has what the scripts printed.";
  const counted = tests.passed + tests.failed + tests.skipped;
  if (listed >= counted) return undefined;
  if (!isWhole) return `Loading: ${count(listed)} of ${count(counted)}.`;
  const why = testsSource === "text" || testsSource === "mixed" ? "A script printed only a summary, and left no report." : "Their results are not stored here.";
  return `Counted and not listed: ${plural(counted - listed, "test")}. ${why}`;
}

/** A run's tests, the failures first, beside its projects. */
export function RunTests({ id, about, showInLog }: { id: string; about: RunFindings; showInLog: (test: TestResult, isAsked: boolean) => void }) {
  const results = useTestResults(id);
  const [search, setSearch] = useState("");
  const [only, setOnly] = useState<TestOutcome>();
  const [project, setProject] = useState<number>();
  const listed = useMemo(() => listedTests(results, about), [results, about]);
  useEffect(() => {
    // Only the stored results say which project a test is of.
    const first = results.isWhole && listed.find(({ outcome }) => outcome === "failed");
    if (first) showInLog(first, false);
  }, [results.isWhole]);
  const withTests = useMemo(() => new Set(listed.map((test) => test.project)), [listed]);
  const found = useMemo(() => {
    const matches = matcherFor(search);
    const groups: Record<TestOutcome, TestResult[]> = { failed: [], skipped: [], passed: [] };
    for (const test of listed) if ((project === undefined || test.project === project) && matches(test)) groups[test.outcome].push(test);
    return groups;
  }, [listed, search, project]);
  const [failed, others] = useMemo(() => {
    const shown = (outcome: TestOutcome) => ((only ?? outcome) === outcome ? found[outcome] : []);
    return [shown("failed"), shown("skipped").concat(shown("passed"))];
  }, [found, only]);

  const tab = (outcome: TestOutcome | undefined, number: number) => (
    <button type="button" aria-pressed={outcome === only} onClick={() => setOnly(outcome)}>{capitalized(outcome ?? "all")} <span>{count(number)}</span></button>
  );
  // Another choice starts at the top of its lists.
  const choice = JSON.stringify([search, only, project]);
  const note = !results.error && whatIsMissing(about, listed.length, results.isWhole);
  return (
    <div class="run-body run-tests">
      <Card title="Tests">
        <div class="stack tight">
          {listed.length > 0 && (
            <div class="spread">
              <div class="tabs" role="group" aria-label="Filter the tests">
                {tab(undefined, outcomes.reduce((sum, outcome) => sum + found[outcome].length, 0))}
                {outcomes.map((outcome) => tab(outcome, found[outcome].length))}
              </div>
              <div class="find">
                <Icon name="search" />
                <input type="search" aria-label="Search the tests" placeholder="Name, file or message" value={search} onInput={(event) => setSearch(event.currentTarget.value)} />
              </div>
            </div>
          )}
          <FailedTests key={`failed ${choice}`} tests={failed} showInLog={(test) => showInLog(test, true)} />
          <OtherTests key={choice} tests={others} />
          <p class="hint" role="status">{listed.length > 0 && failed.length + others.length === 0 && "No test matches. "}{note}</p>
          <ErrorNotice error={results.error} />
        </div>
      </Card>
      <RunProjects about={about} withTests={withTests} chosen={project} choose={setProject} />
    </div>
  );
}
