import { useState } from "preact/hooks";
import { path, post, withQuery } from "../api/client";
import { useAction, useAnswer } from "../api/hooks";
import { useLiveRun } from "../api/live-run";
import type { RunFindings, RunList, RunSummary, TestResult } from "../api/run-types";
import type { Report, RunState, Subject } from "../api/types";
import { failureLine } from "../failure-line";
import { Findings } from "../parts/findings";
import { Icon } from "../parts/icon";
import { Ago, Card, Loading, PageHead } from "../parts/layout";
import { type LogPlace, LogView } from "../parts/log-view";
import { ErrorNotice, Unavailable } from "../parts/problem";
import { InvalidReceiptBanner, ReportBanner } from "../parts/report-banner";
import { RunTests } from "../parts/run-tests";
import { RevisionLine } from "../parts/subject";
import { CheckTimeline, LiveTimeline, stageTitles } from "../parts/timeline";
import { Download } from "../parts/transfer";
import { Banner, lookOf } from "../parts/verdict";
import { Visibility } from "../parts/visibility";
import { useSession } from "../session";
import { explain } from "../text/explanations";
import { repositoryName, sentence } from "../text/format";

function progressInWords({ status, queuePosition, activeStage }: RunState): string {
  if (status === "QUEUED") return queuePosition === 1 ? "Next in the queue." : `Number ${queuePosition ?? "?"} in the queue.`;
  return `Now: ${(activeStage && stageTitles[activeStage]?.toLowerCase()) ?? "sign the receipt"}.`;
}

function Progress({ state }: { state: RunSummary }) {
  const { run, error } = useAction();
  const cancel = () => run(() => post(path`/api/runs/${state.id}/cancel`, {}));
  const button = state.mayCancel && <button type="button" class="button" onClick={cancel}><Icon name="cross" /> Cancel the run</button>;
  return (
    <>
      <Banner {...lookOf(state.standing)} headline={progressInWords(state)} actions={button} />
      <ErrorNotice error={error} />
    </>
  );
}

function CompareWithPrevious({ id, subject }: { id: string; subject: Subject }) {
  const query = { repositoryUrl: subject.repositoryUrl, status: "COMPLETED", cursor: id, limit: "1" };
  const previous = useAnswer<RunList>(useSession().isMember ? withQuery("/api/runs", query) : null).answer?.runs[0];
  return previous ? <a class="button" href={path`/compare/${previous.id}/${id}`}>Compare with previous</a> : null;
}

function Result({ run, report }: { run: RunSummary; report?: Report | null }) {
  const { id, standing, systemError } = run;
  if (!run.verdict) return <Progress state={run} />;
  if (run.receiptFault) return <InvalidReceiptBanner run={run} />;
  if (systemError) {
    return (
      <Banner {...lookOf(standing)} headline={explain(systemError.code)} code={systemError.code}>
        <p>{sentence(systemError.message)} There is no receipt, and this says nothing about the commit.</p>
      </Banner>
    );
  }
  if (!report) return <Loading />;
  const actions = (
    <>
      <CompareWithPrevious id={id} subject={report} />
      <a class="button primary" href={path`/receipts/${id}`}><Icon name="seal" /> Signed receipt</a>
    </>
  );
  return <ReportBanner report={report} standing={standing} actions={actions} />;
}

export function RunPage({ id }: { id: string }) {
  const { summary: run, ended, log, error } = useLiveRun(id);
  const report = run?.verdict && !run.receiptFault ? ended?.report : null;
  const { answer: about, error: aboutError } = useAnswer<RunFindings>(report ? path`/api/runs/${id}/findings` : null);
  const [place, setPlace] = useState<LogPlace>();
  const showInLog = (test: TestResult, isAsked: boolean) => setPlace({ line: failureLine(log.lines, test, about?.projects[test.project ?? -1]), isAsked });
  if (error || !run) return <Unavailable thing="run" error={error} />;

  const { subject, reproducibilityId } = run;
  return (
    <div class="stack">
      <PageHead kind="Run" title={repositoryName(subject.repositoryUrl)} status={run.standing.label}>
        <RevisionLine subject={subject} isLinked>
          <span><Icon name="waiting" /> <Ago time={run.createdAt} /></span>
          <Visibility run={run} />
          {reproducibilityId && <span><a href={path`/reproducibility/${reproducibilityId}`}>Part of a reproducibility check</a></span>}
        </RevisionLine>
      </PageHead>
      <Result run={run} report={report} />
      <ErrorNotice error={aboutError} />
      <Findings findings={about?.findings ?? []} />
      {about && (about.runtime ?? about.tests ?? about.projects[0]) && <RunTests id={id} about={about} showInLog={showInLog} />}
      <div class="run-body">
        {(!run.verdict || report) && <Card title="Stages">{report ? <CheckTimeline checks={report.checks} /> : <LiveTimeline run={run} />}</Card>}
        <LogView
          log={log}
          place={place}
          whenEmpty={ended ? "Nothing was printed, or the log has expired." : "Output appears here as it is printed."}
          tools={log.lines.length > 0 && <Download label="Log" fileName={`proofgate-${id}.log`} from={path`/api/runs/${id}/log`} />}
        />
      </div>
    </div>
  );
}
