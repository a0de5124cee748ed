import type { ComponentChildren } from "preact";
import type { Report } from "../api/types";
import { duration } from "../text/format";
import { decidingCheck, headline, projectsNotRun, signedTestCounts, testsFrom, toneOfReport } from "../text/report";
import { Figures } from "./findings";
import { Banner } from "./verdict";

export function ReportBanner({ report, actions, children }: { report: Report; actions?: ComponentChildren; children?: ComponentChildren }) {
  const otherCommit = testsFrom(report);
  const detail = decidingCheck(report)?.summary;
  const notRun = projectsNotRun(report);
  return (
    <Banner word={report.verdict} tone={toneOfReport(report)} headline={headline(report)} code={report.reasonCode} actions={actions}>
      {report.reasonCode && (
        <>
          <p>This says nothing about the commit, for or against.</p>
          {detail && detail !== headline(report) && <pre class="excerpt">{detail}</pre>}
        </>
      )}
      {otherCommit && <p><strong>The commit's own tests were not run.</strong> They were replaced by those of <code>{otherCommit}</code>.</p>}
      {notRun.length > 0 && <p><strong>Found and not run:</strong> {notRun.join(", ")}.</p>}
      <div class="spread">
        <Figures tests={signedTestCounts(report)} time={duration(report.durationMs)} />
        {children}
      </div>
    </Banner>
  );
}
