import { path } from "../api/client";
import type { Report } from "../api/types";
import { duration } from "../text/format";
import { headline, signedTestCounts, toneOfReport } from "../text/report";
import { Figures } from "./findings";
import { Icon } from "./icon";
import { Card } from "./layout";
import { RevisionLine } from "./subject";
import { Pill } from "./verdict";

/** One of two finished runs that stand side by side. */
export function RunCard({ title, id, report, isSealChecked }: { title: string; id: string; report: Report; isSealChecked?: boolean }) {
  return (
    <Card title={title} aside={<Pill word={report.verdict} tone={toneOfReport(report)} />}>
      <div class="stack tight">
        <RevisionLine subject={report} isLinked />
        <p>{headline(report)}</p>
        <Figures tests={signedTestCounts(report)} time={duration(report.durationMs)} />
        <p class="card-foot">
          <a href={path`/runs/${id}`}>Run and log</a>
          <a href={path`/receipts/${id}`}>Receipt</a>
          {isSealChecked && <span><Icon name="seal" /> Signature checked</span>}
        </p>
      </div>
    </Card>
  );
}
