import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { path, post } from "../api/client";
import { useQuestion } from "../api/hooks";
import type { ProofState } from "../api/proof-types";
import { useSession } from "../session";
import { useFields, useIdempotencyKey } from "./form-state";
import { Icon } from "./icon";
import { ErrorNotice } from "./problem";

export function NewProof() {
  const { query, route } = useLocation();
  const { isMember } = useSession();
  const { ask, withdraw, isBusy, answer, error } = useQuestion<{ proof: ProofState }>();
  const { typed, field } = useFields({ source: query.prove ?? "", base: query.base ?? "", ref: query.change ?? "" }, withdraw);
  const [isPublic, setPublic] = useState(false);
  const key = useIdempotencyKey([typed, isPublic]);
  useEffect(() => answer && route(path`/proofs/${answer.proof.id}`), [answer]);

  const submit = (event: Event) => {
    event.preventDefault();
    const request = { source: typed.source, base: typed.base.trim() || undefined, ref: typed.ref.trim() || undefined, public: isPublic };
    ask((signal) => post("/api/proofs", request, { "Idempotency-Key": key }, signal));
  };
  return (
    <form class="card stack proof-form" aria-label="Prove a change" onSubmit={submit}>
      <div class="proof-fields">
        <label class="field">
          Pull request or repository
          <input required placeholder="github.com/owner/name/pull/7" {...field("source")} />
        </label>
        <label class="field">
          Change
          <input placeholder="As in the link" {...field("ref")} />
        </label>
        <label class="field">
          Base
          <input placeholder="Merge base" {...field("base")} />
        </label>
      </div>
      <p class="hint">A pull request's link is enough. For a repository, name the change and its base: each a branch, tag or commit. Without a base, it is where the change branched off.</p>
      <ErrorNotice error={error} />
      <div class="spread">
        {isMember && (
          <label class="choice">
            <input type="checkbox" checked={isPublic} onChange={(event) => setPublic(event.currentTarget.checked)} />
            Public: anyone with the link may read it
          </label>
        )}
        <div class="actions">
          <button class="button primary">Start the proof <Icon name={isBusy ? "running" : "arrow"} /></button>
        </div>
      </div>
    </form>
  );
}
