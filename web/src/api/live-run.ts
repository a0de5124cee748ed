import { useEffect, useMemo, useState } from "preact/hooks";
import { Log } from "../log";
import { type ApiError, asApiError } from "./client";
import { followRun } from "./run-events";
import type { Run, RunState, Stage } from "./types";

/** By this browser's clock. A stage that began before the page was watching has none. */
export type StageTimes = Partial<Record<Stage, { start: number; end?: number }>>;

interface LiveRun {
  state?: RunState;
  stageTimes: StageTimes;
  ended?: Run;
  error?: ApiError;
}

function timesAfter({ state: before, stageTimes }: LiveRun, state: RunState): StageTimes {
  // A run that is tried again starts over.
  const times = before?.startedAt === state.startedAt ? { ...stageTimes } : {};
  if (!before || before.activeStage === state.activeStage) return times;
  const now = Date.now();
  const finished = before.activeStage && times[before.activeStage];
  if (before.activeStage && finished) times[before.activeStage] = { ...finished, end: now };
  if (state.activeStage) times[state.activeStage] = { start: now };
  return times;
}

export function useLiveRun(id: string): LiveRun & { log: Log } {
  const log = useMemo(() => new Log(), [id]);
  const [live, setLive] = useState<LiveRun>({ stageTimes: {} });
  useEffect(() => {
    const stop = new AbortController();
    const update = (change: Partial<LiveRun>) => setLive((before) => ({ ...before, ...change }));
    followRun(
      id,
      {
        onState: (state) => setLive((before) => ({ state, stageTimes: timesAfter(before, state) })),
        onLog(record) {
          log.add(record);
          update({});
        },
        onEnd: (ended) => update({ state: ended, ended }),
      },
      stop.signal,
    ).catch((error: unknown) => {
      if (!stop.signal.aborted) update({ error: asApiError(error) });
    });
    return () => stop.abort();
  }, [id]);
  return { ...live, log };
}
