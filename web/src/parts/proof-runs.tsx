import { path } from "../api/client";
import type { ProofRun } from "../api/proof-types";
import { runInWords } from "../text/proof";
import { Icon } from "./icon";
import { Card } from "./layout";

export function ProofRuns({ title, runs, waitingFor }: { title: string; runs: ProofRun[]; waitingFor?: string | null }) {
  if (runs.length === 0) return null;
  return (
    <Card title={title}>
      <ol class="marked">
        {runs.map((run) => (
          <li>
            <Icon name={run.id === waitingFor ? "running" : "commit"} />
            <span><a href={path`/runs/${run.id}`}>{runInWords(run)}</a> {run.reused && <span class="chip">Reused</span>}</span>
          </li>
        ))}
      </ol>
    </Card>
  );
}
