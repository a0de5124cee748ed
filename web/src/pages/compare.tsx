import { type ApiError, path, withQuery } from "../api/client";
import { useAnswer } from "../api/hooks";
import type { Comparison, ComparisonFindings, Failure, Receipt, Report } from "../api/types";
import { Failures, Findings } from "../parts/findings";
import { Icon } from "../parts/icon";
import { Card, Loading, Notice, PageHead } from "../parts/layout";
import { Unavailable } from "../parts/problem";
import { RunCard } from "../parts/run-card";
import { SealBroken } from "../parts/seal";
import { Banner, Pill } from "../parts/verdict";
import { useSealCheck } from "../signature";
import { explain } from "../text/explanations";
import { isOnGitHub, repositoryName } from "../text/format";

const namesOf = (failures: Failure[]) => failures.map(({ check, test }) => test ?? `The ${check} script`);

function Incompatible({ error }: { error: ApiError }) {
  return (
    <Notice tone="doubt" title="These receipts cannot be compared check by check" code="INCOMPATIBLE_EVIDENCE">
      <ul>{error.reasonCodes.map((code) => <li key={code}>{explain(code)} <code class="chip">{code}</code></li>)}</ul>
      <p>A difference could come from that, and not from the code. Run both commits again here, in the same way.</p>
    </Notice>
  );
}

const changeWords = { UNCHANGED: "", RESOLVED: "Resolved", NEW: "New failure", ADDED: "Added", REMOVED: "Removed" };

function Checks({ comparison, reports }: { comparison: Comparison; reports: Report[] }) {
  const titles = new Map(reports.flatMap(({ checks }) => checks.map(({ id, title }) => [id, title])));
  const order = [...titles.keys()];
  const checks = comparison.checks.toSorted((left, right) => order.indexOf(left.checkId) - order.indexOf(right.checkId));
  return (
    <Card title="Checks">
      <table class="table">
        <thead>
          <tr><th scope="col">Check</th><th scope="col">Baseline</th><th scope="col">Candidate</th></tr>
        </thead>
        <tbody>
          {checks.map(({ checkId, classification, baselineOutcome, candidateOutcome }) => (
            <tr key={checkId}>
              <th scope="row">{titles.get(checkId)} {changeWords[classification] && <span class="chip">{changeWords[classification]}</span>}</th>
              {[baselineOutcome, candidateOutcome].map((outcome) => <td>{outcome ? <Pill word={outcome} isQuiet /> : "Absent"}</td>)}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function Drift({ labels }: { labels: string[] }) {
  return (
    <Card title="Drift">
      <ul class="marked">
        {labels.length === 0 && <li><Icon name="tick" /> The verdict, the checks and the build's output are the same.</li>}
        {labels.map((code) => <li key={code}><Icon name="info" /> <span>{explain(code)} <code class="chip">{code}</code></span></li>)}
      </ul>
    </Card>
  );
}

function Compared({ changes, receipts: [first, second] }: { changes: ComparisonFindings; receipts: [Receipt, Receipt] }) {
  const { baselineRunId: baselineId, candidateRunId: candidateId, sameRepository: isOneProject, summary } = changes;
  const seals = [useSealCheck(baselineId, first), useSealCheck(candidateId, second)];
  const { answer: comparison, error } = useAnswer<Comparison>(path`/api/comparisons/${baselineId}/${candidateId}`);
  if (!comparison && error?.status !== 422) return <Unavailable thing="comparison" error={error} />;
  if (seals.includes(undefined)) return <Loading />;
  const fault = seals[0]?.fault ?? seals[1]?.fault;
  if (fault) return <SealBroken kind="Comparison" id={seals[0]?.fault ? baselineId : candidateId} fault={fault} />;

  const [before, after] = [first.payload.report, second.payload.report];
  const names = (isOneProject ? [after] : [before, after]).map(({ repositoryUrl }) => repositoryName(repositoryUrl));
  const mayBeProved = isOneProject && isOnGitHub(after.repositoryUrl) && before.resolvedCommitSha !== after.resolvedCommitSha;
  const change = after.resolvedRef.type === "pull" ? `pull/${after.resolvedRef.value}/head` : after.resolvedCommitSha;
  const actions = (
    <>
      {mayBeProved && <a class="button" href={withQuery("/", { prove: repositoryName(after.repositoryUrl), base: before.resolvedCommitSha, change })}>Prove this change</a>}
      <a class="button" href={path`/compare/${candidateId}/${baselineId}`}>Swap sides</a>
    </>
  );
  const goneLook = changes.testsChanged
    ? ({ title: "No longer failing, perhaps because the tests changed", tone: "doubt" } as const)
    : ({ title: "No longer failing", tone: "good" } as const);
  return (
    <div class="stack">
      <PageHead kind="Comparison" title={names.join(" and ")} status={summary.word} />
      <Banner {...summary} actions={actions} />
      {isOneProject && <Findings findings={changes.details} />}
      {isOneProject && !changes.testsCompared && (
        <Notice tone="info" title="The tests themselves were not compared">
          <p>One run has no record of its test files, so tests may have been weakened unseen.</p>
        </Notice>
      )}
      {error && <Incompatible error={error} />}
      <div class="sides">
        <RunCard title="Baseline" id={baselineId} report={before} isSealChecked />
        <RunCard title="Candidate" id={candidateId} report={after} isSealChecked />
      </div>
      {(isOneProject || changes.failures.new.length > 0) && (
        <div class="sides">
          <Failures title="New failures" tone="bad" names={namesOf(changes.failures.new)} />
          <Failures title="Still failing" tone="bad" names={namesOf(changes.failures.before)} />
          <Failures {...goneLook} names={namesOf(changes.failures.gone)} />
        </div>
      )}
      {comparison && (
        <div class="columns reversed">
          <Checks comparison={comparison} reports={[before, after]} />
          <Drift labels={comparison.driftLabels} />
        </div>
      )}
    </div>
  );
}

const useReceipt = (id?: string) => useAnswer<Receipt>(id ? path`/api/receipts/${id}` : null);

export function ComparePage({ baseline, candidate }: { baseline: string; candidate: string }) {
  const { answer: changes, error } = useAnswer<ComparisonFindings>(path`/api/comparisons/${baseline}/${candidate}/findings`);
  const [first, second] = [useReceipt(changes?.baselineRunId), useReceipt(changes?.candidateRunId)];
  if (!changes || !first.answer || !second.answer) return <Unavailable thing="comparison" error={error ?? first.error ?? second.error} />;
  return <Compared changes={changes} receipts={[first.answer, second.answer]} />;
}
