import { useEffect, useRef, useState } from "preact/hooks";
import { type ApiError, asApiError, pause, persist, requestJson, server, type ServerEvent } from "./client";

/** Has neither member while it loads. */
interface Loaded<Answer> {
  answer?: Answer;
  error?: ApiError;
}

/** Gets `url`, if there is one, and again after as many milliseconds as `refreshAfter` says. Outlasts an outage. */
export function useAnswer<Answer>(url: string | null, refreshAfter?: (answer: Answer) => number | null): Loaded<Answer> {
  const [loaded, setLoaded] = useState<Loaded<Answer> & { url?: string }>({});
  useEffect(() => {
    if (url === null) return undefined;
    const stop = new AbortController();
    const { signal } = stop;
    const keepFresh = async () => {
      for (;;) {
        const answer = await persist(() => requestJson<Answer>(url, { signal }), signal);
        setLoaded({ url, answer });
        const wait = refreshAfter?.(answer);
        if (!wait) return;
        await pause(wait);
      }
    };
    keepFresh().catch((error: unknown) => {
      if (!signal.aborted) setLoaded({ url, error: asApiError(error) });
    });
    return () => stop.abort();
  }, [url]);
  return loaded.url === url ? loaded : {};
}

/** For what the user sets off. It is tried once, and one at a time. */
export function useAction() {
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<ApiError>();
  const run = (action: () => Promise<unknown>) => {
    if (isBusy) return;
    setBusy(true);
    setError(undefined);
    action()
      .catch((failure: unknown) => setError(asApiError(failure)))
      .finally(() => setBusy(false));
  };
  return { run, isBusy, error };
}

/** For a question that the user may take back or replace. Only the last one's answer is ever shown. */
export function useQuestion<Answer>() {
  const [state, setState] = useState<Loaded<Answer> & { isBusy?: boolean }>({});
  const pending = useRef<AbortController>();
  const withdraw = () => {
    pending.current?.abort();
    setState({});
  };
  const ask = (question: (signal: AbortSignal) => Promise<Answer>) => {
    withdraw();
    pending.current = new AbortController();
    const { signal } = pending.current;
    const settle = (loaded: Loaded<Answer>) => signal.aborted || setState(loaded);
    setState({ isBusy: true });
    question(signal).then((answer) => settle({ answer }), (error: unknown) => settle({ error: asApiError(error) }));
  };
  useEffect(() => () => pending.current?.abort(), []);
  return { ...state, ask, withdraw };
}

export function useServerEvent(event: ServerEvent, listener: () => void) {
  useEffect(() => {
    server.addEventListener(event, listener);
    return () => server.removeEventListener(event, listener);
  }, [event]);
}
