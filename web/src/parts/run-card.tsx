import { path } from "../api/client";
import { useRunSummary } from "../api/run-summary";
import type { Report } from "../api/types";
import { duration } from "../text/format";
import { headline, signedTestCounts } from "../text/report";
import { Figures } from "./findings";
import { Icon } from "./icon";
import { Card } from "./layout";
import { RevisionLine } from "./subject";
import { lookOf, Pill } from "./verdict";

/** One of two finished runs that stand side by side. */
export function RunCard({ title, id, report, isSealChecked }: { title: string; id: string; report: Report; isSealChecked?: boolean }) {
  const standing = useRunSummary(id).answer?.standing;
  return (
    <Card title={title} aside={standing && <Pill {...lookOf(standing)} />}>
      <div class="stack tight">
        <RevisionLine subject={report} isLinked />
        {standing && <p>{headline(report, standing)}</p>}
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
