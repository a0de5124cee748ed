import { useEffect, useState } from "preact/hooks";
import { type ApiError, asApiError, path, persist, requestJson, withQuery } from "./client";
import type { TestPage, TestResult } from "./run-types";

export interface TestResults {
  /** Those that have come so far. */
  tests: TestResult[];
  isWhole: boolean;
  error?: ApiError;
}

/** All the results of a run that has ended. The server hands them out page by page, and the browser searches them. */
export function useTestResults(id: string): TestResults {
  const [results, setResults] = useState<TestResults>({ tests: [], isWhole: false });
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const readFrom = async (cursor: string | null, before: TestResult[]): Promise<void> => {
      const url = withQuery(path`/api/runs/${id}/tests`, { cursor });
      const { tests: more, nextCursor } = await persist(() => requestJson<TestPage>(url, { signal }), signal);
      const tests = before.concat(more);
      setResults({ tests, isWhole: !nextCursor });
      // Not awaited, so that no page keeps the list of the one before it alive.
      if (nextCursor) readFrom(nextCursor, tests).catch(fail);
    };
    const fail = (error: unknown) => signal.aborted || setResults((before) => ({ ...before, error: asApiError(error) }));
    readFrom(null, []).catch(fail);
    return () => stop.abort();
  }, [id]);
  return results;
}
