import { path, post, withQuery } from "../api/client";
import { useAction, useAnswer } from "../api/hooks";
import { useLiveRun } from "../api/live-run";
import type { Run, RunFindings, RunList, RunState, Subject } from "../api/types";
import { Failures, Findings } from "../parts/findings";
import { Icon } from "../parts/icon";
import { Ago, Card, PageHead } from "../parts/layout";
import { LogView } from "../parts/log-view";
import { ErrorNotice, Unavailable } from "../parts/problem";
import { ReportBanner } from "../parts/report-banner";
import { RevisionLine } from "../parts/subject";
import { CheckTimeline, LiveTimeline, stageTitles } from "../parts/timeline";
import { Download } from "../parts/transfer";
import { Banner, wordFor } from "../parts/verdict";
import { useSession } from "../session";
import { explain } from "../text/explanations";
import { repositoryName, sentence } from "../text/format";

function progressInWords({ status, queuePosition, activeStage }: RunState): string {
  if (status === "QUEUED") return queuePosition === 1 ? "Next in the queue." : `Number ${queuePosition ?? "?"} in the queue.`;
  return `Now: ${(activeStage && stageTitles[activeStage]?.toLowerCase()) ?? "sign the receipt"}.`;
}

function Progress({ state, mayCancel }: { state: RunState; mayCancel: boolean }) {
  const { run, error } = useAction();
  const cancel = () => run(() => post(path`/api/runs/${state.id}/cancel`, {}));
  const button = mayCancel && <button type="button" class="button" onClick={cancel}><Icon name="cross" /> Cancel the run</button>;
  return (
    <>
      <Banner word={state.status === "QUEUED" ? "QUEUED" : "RUNNING"} headline={progressInWords(state)} actions={button} />
      <ErrorNotice error={error} />
    </>
  );
}

function CompareWithPrevious({ id, subject }: { id: string; subject: Subject }) {
  const query = { repositoryUrl: subject.repositoryUrl, status: "COMPLETED", cursor: id, limit: "1" };
  const previous = useAnswer<RunList>(useSession().isMember ? withQuery("/api/runs", query) : null).answer?.runs[0];
  return previous ? <a class="button" href={path`/compare/${previous.id}/${id}`}>Compare with previous</a> : null;
}

function Result({ run: { id, report, systemError } }: { run: Run }) {
  if (!report) {
    return (
      <Banner word="INCONCLUSIVE" headline={explain(systemError?.code ?? "RUNNER_FAILURE")} code={systemError?.code}>
        <p>{systemError && sentence(systemError.message)} There is no receipt, and this says nothing about the commit.</p>
      </Banner>
    );
  }
  const actions = (
    <>
      <CompareWithPrevious id={id} subject={report} />
      <a class="button primary" href={path`/receipts/${id}`}><Icon name="seal" /> Signed receipt</a>
    </>
  );
  return <ReportBanner report={report} actions={actions} />;
}

export function RunPage({ id }: { id: string }) {
  const { state, stageTimes, ended, log, error } = useLiveRun(id);
  const findingsUrl = path`/api/runs/${id}/findings`;
  const about = useAnswer<RunFindings>(findingsUrl);
  const observed = useAnswer<RunFindings>(ended ? findingsUrl : null).answer;
  if (error || !state || !about.answer) return <Unavailable thing="run" error={error ?? about.error} />;

  const { subject, mayCancel } = about.answer;
  return (
    <div class="stack">
      <PageHead kind="Run" title={repositoryName(subject.repositoryUrl)} status={wordFor(state)}>
        <RevisionLine subject={subject} isLinked>
          <span><Icon name="waiting" /> <Ago time={state.createdAt} /></span>
        </RevisionLine>
      </PageHead>
      {ended ? <Result run={ended} /> : <Progress state={state} mayCancel={mayCancel} />}
      <Findings findings={observed?.findings ?? []} />
      <div class="run-body">
        {(!ended || ended.report) && (
          <div class="stack">
            <Failures title="Failed tests" tone="bad" names={observed?.failedTests ?? []} />
            <Card title="Stages">
              {ended?.report ? <CheckTimeline checks={ended.report.checks} /> : <LiveTimeline active={state.activeStage} times={stageTimes} />}
            </Card>
          </div>
        )}
        <LogView
          log={log}
          whenEmpty={ended ? "Nothing was printed, or the log has expired." : "Output appears here as it is printed."}
          tools={log.lines.length > 0 && <Download label="Log" fileName={`proofgate-${id}.log`} from={path`/api/runs/${id}/log`} />}
        />
      </div>
    </div>
  );
}
