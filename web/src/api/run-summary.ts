import { path } from "./client";
import { useAnswer } from "./hooks";
import type { RunSummary } from "./run-types";

export const summaryUrl = (id: string) => path`/api/runs/${id}/summary`;

export const untilEnded = ({ verdict }: { verdict: string | null }) => (verdict ? null : 700);

/** Kept fresh until the run has ended. */
export const useRunSummary = (id?: string) => useAnswer<RunSummary>(id ? summaryUrl(id) : null, untilEnded);
