import { path, post } from "../api/client";
import { useAction, useAnswer } from "../api/hooks";
import { untilEnded, useRunSummary } from "../api/run-summary";
import type { RunSummary } from "../api/run-types";
import type { DifferingFile, Job, Run } from "../api/types";
import { Icon } from "../parts/icon";
import { Card, PageHead } from "../parts/layout";
import { ErrorNotice, Unavailable } from "../parts/problem";
import { RunCard } from "../parts/run-card";
import { RevisionLine } from "../parts/subject";
import { LiveTimeline } from "../parts/timeline";
import { Banner, lookOf, Pill } from "../parts/verdict";
import { Visibility } from "../parts/visibility";
import { explain } from "../text/explanations";
import { count, plural, repositoryName } from "../text/format";

const mostFilesShown = 500;

/** It is never greener than its runs. */
function summaryOf({ status, verdict, reasonCode, comparison }: Job, runs: [RunSummary, RunSummary]) {
  if (!verdict || runs.some((run) => !run.verdict)) return { word: verdict ? "RUNNING" : status, headline: "The commit runs twice, and the runs share no build or test result." };
  const invalid = runs.find(({ receiptFault }) => receiptFault);
  if (invalid) return { ...lookOf(invalid.standing), headline: "A run's stored receipt fails the server's check, so the two cannot be compared." };
  const cancelled = runs.find(({ standing }) => standing.code === "CANCELLED");
  if (cancelled) return { ...lookOf(cancelled.standing), headline: "A run was cancelled, so nothing was compared." };
  if (!comparison?.consistent) return { word: comparison ? "NOT REPRODUCIBLE" : "INCONCLUSIVE", headline: explain(reasonCode ?? "RUNNER_FAILURE"), code: reasonCode };
  const { standing } = runs.find((run) => run.standing.tone !== "good") ?? runs[0];
  if (verdict === "PASS") return { word: "REPRODUCIBLE", tone: standing.tone, headline: `Both runs ended as “${standing.label}”, and their builds wrote the same files.` };
  return { ...lookOf(standing), headline: verdict === "FAIL" ? "Both runs failed in the same way." : "Both runs stopped for the same reason, and proved nothing." };
}

function ChildRun({ title, run }: { title: string; run: RunSummary }) {
  const { id, receiptFault, systemError } = run;
  const report = useAnswer<Run>(run.links.receipt && !receiptFault ? path`/api/runs/${id}` : null).answer?.report;
  if (report) return <RunCard title={title} id={id} report={report} />;
  const fault = receiptFault ?? systemError?.code;
  return (
    <Card title={title} aside={<Pill {...lookOf(run.standing)} />}>
      <div class="stack tight">
        {fault ? <p>{explain(fault)}</p> : <LiveTimeline run={run} />}
        <p class="card-foot"><a href={path`/runs/${id}`}>Run and log</a></p>
      </div>
    </Card>
  );
}

function DifferingFiles({ id }: { id: string }) {
  const files = useAnswer<{ differingFiles: DifferingFile[] }>(path`/api/reproducibility/${id}/files`).answer?.differingFiles;
  if (!files || files.length === 0) return null;
  return (
    <Card title="Files that differ" aside={<span class="muted">{plural(files.length, "file")}</span>}>
      <div class="stack tight">
        <table class="table">
          <thead>
            <tr><th scope="col">File</th><th scope="col">First run</th><th scope="col">Second run</th></tr>
          </thead>
          <tbody>
            {files.slice(0, mostFilesShown).map((file) => (
              <tr key={file.path}>
                <th scope="row"><code>{file.path}</code></th>
                {[file.baselineSha256, file.candidateSha256].map((hash) => <td>{hash ? <code title={hash}>{hash.slice(0, 10)}</code> : "Not written"}</td>)}
              </tr>
            ))}
          </tbody>
        </table>
        <p class="hint">
          {files.length > mostFilesShown && `These are the first ${count(mostFilesShown)}. `}
          The usual causes are a time, a random value or an unsorted list in the build's output.
        </p>
      </div>
    </Card>
  );
}

export function JobPage({ id }: { id: string }) {
  const { answer: job, error } = useAnswer<Job>(path`/api/reproducibility/${id}`, untilEnded);
  const [first, second] = [useRunSummary(job?.children[0]?.runId), useRunSummary(job?.children[1]?.runId)];
  const cancelling = useAction();
  if (!job || !first.answer || !second.answer) return <Unavailable thing="reproducibility check" error={error ?? first.error ?? second.error} />;

  const { subject, mayCancel } = first.answer;
  const summary = summaryOf(job, [first.answer, second.answer]);
  const cancel = () => cancelling.run(() => post(path`/api/reproducibility/${id}/cancel`, {}));
  const button = mayCancel && !job.verdict && <button type="button" class="button" onClick={cancel}><Icon name="cross" /> Cancel both runs</button>;
  return (
    <div class="stack">
      <PageHead kind="Reproducibility check" title={repositoryName(subject.repositoryUrl)} status={summary.word}>
        <RevisionLine subject={subject} isLinked><Visibility run={first.answer} /></RevisionLine>
      </PageHead>
      <Banner {...summary} actions={button} />
      <ErrorNotice error={cancelling.error} />
      {job.verdict && <DifferingFiles id={id} />}
      <div class="sides">
        <ChildRun title="First run" run={first.answer} />
        <ChildRun title="Second run" run={second.answer} />
      </div>
    </div>
  );
}
