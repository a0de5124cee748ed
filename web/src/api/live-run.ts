import { useEffect, useMemo, useState } from "preact/hooks";
import { Log } from "../log";
import { type ApiError, asApiError, persist, requestJson } from "./client";
import { followRun } from "./run-events";
import { summaryUrl } from "./run-summary";
import type { RunSummary } from "./run-types";
import type { Run } from "./types";

interface LiveRun {
  summary?: RunSummary;
  /** Comes after the last of the log. */
  ended?: Run;
  error?: ApiError;
}

export function useLiveRun(id: string): LiveRun & { log: Log } {
  const log = useMemo(() => new Log(), [id]);
  const [live, setLive] = useState<LiveRun>({});
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const update = (change: Partial<LiveRun>) => setLive((before) => ({ ...before, ...change }));
    const fail = (error: unknown) => signal.aborted || update({ error: asApiError(error) });
    // One after the other, so that an older answer cannot overtake a newer one.
    let asked: Promise<unknown> = Promise.resolve();
    const renewSummary = async () => update({ summary: await persist(() => requestJson<RunSummary>(summaryUrl(id), { signal }), signal) });
    followRun(
      id,
      {
        onState() {
          asked = asked.then(renewSummary).catch(fail);
        },
        onLog(record) {
          log.add(record);
          update({});
        },
        onEnd: (ended) => update({ ended }),
      },
      signal,
    ).catch(fail);
    return () => stop.abort();
  }, [id]);
  return { ...live, log };
}
