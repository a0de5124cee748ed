import { path } from "../api/client";
import { useAnswer } from "../api/hooks";
import type { DifferingFile, Job, Run, RunFindings } from "../api/types";
import { Card, PageHead } from "../parts/layout";
import { Unavailable } from "../parts/problem";
import { RunCard } from "../parts/run-card";
import { RevisionLine } from "../parts/subject";
import { LiveTimeline } from "../parts/timeline";
import { Banner, Pill, wordFor } from "../parts/verdict";
import { explain } from "../text/explanations";
import { count, plural, repositoryName } from "../text/format";

const mostFilesShown = 500;

const untilEnded = ({ verdict }: Job | Run) => (verdict ? null : 700);

function summaryOf({ status, verdict, reasonCode, comparison }: Job) {
  if (!verdict) return { word: status, headline: "The commit runs twice, and the runs share no build or test result." };
  if (!comparison?.consistent) return { word: comparison ? "NOT REPRODUCIBLE" : "INCONCLUSIVE", headline: explain(reasonCode ?? "RUNNER_FAILURE"), code: reasonCode };
  if (verdict === "PASS") return { word: "REPRODUCIBLE", headline: "Both runs passed, and their builds wrote the same files." };
  return { word: verdict, headline: verdict === "FAIL" ? "Both runs failed in the same way." : "Both runs stopped for the same reason, and proved nothing." };
}

function ChildRun({ title, id }: { title: string; id: string }) {
  const run = useAnswer<Run>(path`/api/runs/${id}`, untilEnded).answer;
  if (run?.report) return <RunCard title={title} id={id} report={run.report} />;
  return (
    <Card title={title} aside={run && <Pill word={wordFor(run)} />}>
      <div class="stack tight">
        {run?.systemError ? <p>{explain(run.systemError.code)}</p> : <LiveTimeline active={run?.activeStage ?? null} times={{}} />}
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
  const firstId = job?.children[0]?.runId;
  const about = useAnswer<RunFindings>(firstId ? path`/api/runs/${firstId}/findings` : null);
  if (!job || !about.answer) return <Unavailable thing="reproducibility check" error={error ?? about.error} />;

  const { subject } = about.answer;
  const summary = summaryOf(job);
  return (
    <div class="stack">
      <PageHead kind="Reproducibility check" title={repositoryName(subject.repositoryUrl)} status={summary.word}>
        <RevisionLine subject={subject} isLinked />
      </PageHead>
      <Banner {...summary} />
      {job.verdict && <DifferingFiles id={id} />}
      <div class="sides">
        {job.children.map(({ runId }, index) => <ChildRun key={runId} title={index === 0 ? "First run" : "Second run"} id={runId} />)}
      </div>
    </div>
  );
}
