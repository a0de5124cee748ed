import { path, post } from "../api/client";
import { useAction } from "../api/hooks";
import type { ProofRun, ProofState } from "../api/proof-types";
import { useRunSummary } from "../api/run-summary";
import type { RunState } from "../api/types";
import { repositoryName } from "../text/format";
import { runInWords } from "../text/proof";
import { ChangeLine } from "./change-line";
import { Icon } from "./icon";
import { Ago, Card, PageHead } from "./layout";
import { ErrorNotice } from "./problem";
import { ProofRuns } from "./proof-runs";
import { LiveTimeline } from "./timeline";
import { Banner } from "./verdict";

function progressInWords(current?: ProofRun, state?: RunState): string {
  if (!current) return "Reading both commits, and waiting for room in the queue.";
  const what = runInWords(current).replace("The", "the");
  return state?.queuePosition ? `Number ${state.queuePosition} in the queue, to run ${what}.` : `Running ${what}.`;
}

export function ProofProgress({ proof }: { proof: ProofState }) {
  const { id, runsSoFar = [], waitingFor, mayCancel } = proof;
  const { run, error } = useAction();
  const state = useRunSummary(waitingFor ?? undefined).answer;
  const cancel = () => run(() => post(path`/api/proofs/${id}/cancel`, {}));
  const button = mayCancel && <button type="button" class="button" onClick={cancel}><Icon name="cross" /> Cancel the proof</button>;
  return (
    <div class="stack">
      <PageHead kind="Proof" title={repositoryName(proof.repositoryUrl)} status="RUNNING">
        <ChangeLine of={proof} isLinked><span><Icon name="waiting" /> <Ago time={proof.createdAt} /></span></ChangeLine>
      </PageHead>
      <Banner word="RUNNING" headline={progressInWords(runsSoFar.at(-1), state)} actions={button}>
        <p>Both commits are run, then each under the other's tests where that matters, and deciding tests once more. Nothing is signed until the verdict.</p>
      </Banner>
      <ErrorNotice error={error} />
      <div class="sides">
        <ProofRuns title="Runs so far" runs={runsSoFar} waitingFor={waitingFor} />
        {waitingFor && <Card title="This run"><LiveTimeline run={state} /></Card>}
      </div>
    </div>
  );
}
