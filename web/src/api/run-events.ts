import { createParser } from "eventsource-parser";
import { path, persist, request } from "./client";
import type { LogRecord, Run, RunState } from "./types";

interface RunListener {
  onState(state: RunState): void;
  onLog(record: LogRecord): void;
  onEnd(run: Run): void;
}

// The server sends something every 15 s. A connection can die with no word from either end.
const longestSilence = 40_000;

/** Resolves at the run's end, and resumes after any break. EventSource would do that too, but cannot send a token. */
export function followRun(id: string, listener: RunListener, signal: AbortSignal): Promise<void> {
  const progress = { lastEventId: "", hasEnded: false };
  const parser = createParser({
    onEvent({ event, data, id: eventId }) {
      progress.lastEventId = eventId ?? progress.lastEventId;
      if (event === "state") listener.onState(JSON.parse(data) as RunState);
      if (event === "log") listener.onLog(JSON.parse(data) as LogRecord);
      if (event === "end") listener.onEnd(JSON.parse(data) as Run);
      progress.hasEnded = event === "end";
    },
  });

  return persist(async () => {
    parser.reset();
    const response = await request(path`/api/runs/${id}/events`, { signal, headers: { "Last-Event-ID": progress.lastEventId } });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    while (reader && !progress.hasEnded) {
      const watchdog = setTimeout(() => void reader.cancel(), longestSilence);
      const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
      if (done) throw new Error("The stream broke off.");
      parser.feed(value);
    }
  }, signal);
}
