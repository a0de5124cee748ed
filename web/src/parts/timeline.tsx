import { useEffect, useMemo, useState } from "preact/hooks";
import type { RunSummary } from "../api/run-types";
import type { Check, Outcome, Stage } from "../api/types";
import { duration, shortCommit } from "../text/format";
import { toneOf } from "../text/tone";
import { Icon } from "./icon";

interface Step {
  title: string;
  outcome: Outcome;
  milliseconds?: number | null;
  summary?: string;
}

function Timeline({ steps }: { steps: Step[] }) {
  return (
    <ol class="timeline">
      {steps.map(({ title, outcome, milliseconds, summary }) => {
        const row = (
          <>
            <span class="step-title">{title}</span>
            <span class={outcome === "PASSED" || outcome === "PENDING" ? "unseen" : "step-outcome"}> {outcome.toLowerCase()} </span>
            <span class="step-time">{typeof milliseconds === "number" && duration(milliseconds)}</span>
          </>
        );
        return (
          <li key={title} class={`tone-${toneOf(outcome)}`}>
            <Icon name={toneOf(outcome)} />
            {summary ? (
              <details>
                <summary class="step">{row}<Icon name="down" /></summary>
                <pre class="excerpt">{summary}</pre>
              </details>
            ) : (
              <div class="step">{row}</div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function CheckTimeline({ checks }: { checks: Check[] }) {
  const steps = checks.map((check) => ({
    ...check,
    title: check.title.replace(/\b[0-9a-f]{40}$/, shortCommit),
    milliseconds: check.outcome === "SKIPPED" || !check.startedAt ? null : check.durationMs,
  }));
  return <Timeline steps={steps} />;
}

export const stageTitles: Partial<Record<Stage, string>> = {
  REPOSITORY: "Read the commit",
  SANDBOX: "Prepare the sandbox and runtime",
  INSTALL: "Install dependencies",
  BUILD: "Build",
  TEST: "Test",
};

/** The time, renewed ten times a second. */
function useNow(): number {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 100);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function LiveTimeline({ run }: { run?: RunSummary }) {
  const toldAt = useMemo(() => Date.now(), [run]);
  const sinceTold = Math.max(0, useNow() - toldAt);
  const stages = Object.entries(stageTitles) as [Stage, string][];
  const reached = run?.activeStage === "RECEIPT" ? stages.length : stages.findIndex(([stage]) => stage === run?.activeStage);
  const steps = stages.map(([stage, title], index): Step => {
    // The server does not hear of a stage that is over at once.
    const milliseconds = run?.stageDurationsMs[stage] ?? 0;
    if (index > reached) return { title, outcome: "PENDING" };
    return index < reached ? { title, outcome: "PASSED", milliseconds } : { title, outcome: "RUNNING", milliseconds: milliseconds + sinceTold };
  });
  return <Timeline steps={steps} />;
}
