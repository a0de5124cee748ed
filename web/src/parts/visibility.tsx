import type { RunSummary } from "../api/run-types";
import { Icon } from "./icon";

/** Who may read a run, as an item of its RevisionLine. */
export function Visibility({ run }: { run: RunSummary }) {
  if (run.public) return <span title="Anyone with the link may read it, and it counts for the commit's badge."><Icon name="globe" /> Public</span>;
  if (run.readableById) return <span title="It was started without a token, and counts for no badge."><Icon name="globe" /> Anyone with the link</span>;
  return <span title="Only whoever started it and the server's operators may read it. It counts for no badge."><Icon name="lock" /> Private</span>;
}
