import type { ComponentChildren } from "preact";
import type { RunSummary, Standing } from "../api/run-types";
import type { Report } from "../api/types";
import { explain } from "../text/explanations";
import { duration } from "../text/format";
import { decidingCheck, headline, projectsNotRun, signedTestCounts, testsFrom } from "../text/report";
import { Figures } from "./findings";
import { NextStep } from "./reason";
import { Banner, lookOf } from "./verdict";

interface Props {
  report: Report;
  standing: Standing;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function ReportBanner({ report, standing, actions, children }: Props) {
  const reason = headline(report, standing);
  const otherCommit = testsFrom(report);
  const detail = decidingCheck(report)?.summary;
  const notRun = projectsNotRun(report);
  return (
    <Banner {...lookOf(standing)} headline={reason} code={report.reasonCode} actions={actions}>
      {report.reasonCode && (
        <>
          <p>This says nothing about the commit, for or against.</p>
          {detail && detail !== reason && <pre class="excerpt">{detail}</pre>}
          <NextStep code={report.reasonCode} />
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

export function InvalidReceiptBanner({ run: { standing, receiptFault } }: { run: RunSummary }) {
  return (
    <Banner {...lookOf(standing)} headline={explain(receiptFault ?? "INVALID_RECEIPT")} code={receiptFault}>
      <p>The run's stored receipt fails the server's check, so its result is not shown. Tell the server's operator, and verify the commit again.</p>
    </Banner>
  );
}
