import { useLocation } from "preact-iso/router";
import { path, withQuery } from "../api/client";
import { useAnswer } from "../api/hooks";
import type { ProofList, ProofState } from "../api/proof-types";
import { repositoryName } from "../text/format";
import { groundsOf } from "../text/proof";
import { ChangeLine } from "./change-line";
import { Ago, Pager } from "./layout";
import { ErrorNotice } from "./problem";
import { SearchForm } from "./search";
import { lookOf, Pill } from "./verdict";

function ProofRow({ proof }: { proof: ProofState }) {
  return (
    <li class="row of-proof">
      <Pill {...lookOf(proof.standing)} />
      <div class="row-main">
        <a href={path`/proofs/${proof.id}`}>{repositoryName(proof.repositoryUrl)}</a>
        <ChangeLine of={proof} />
        {proof.summary && <p class="muted">{groundsOf(proof.summary)}</p>}
      </div>
      <p class="row-end"><Ago time={proof.createdAt} /></p>
    </li>
  );
}

/** Nothing while there are none. Its part of the address leaves that of the runs' list alone. */
export function RecentProofs() {
  const { query, route } = useLocation();
  const { proofs: search = "", proofsAfter: cursor } = query;
  const { answer, error } = useAnswer<ProofList>(withQuery("/api/proofs", { search, cursor, limit: "5" }), ({ proofs }) =>
    proofs.some(({ status }) => status === "RUNNING") ? 1000 : 5000,
  );
  if (!answer?.proofs.length && !error && query.proofs === undefined && !cursor) return null;

  const address = (change: Record<string, string | null>) => withQuery("/", { ...query, proofsAfter: null, ...change });
  return (
    <section class="stack tight" aria-label="Recent proofs">
      <header class="spread list-head">
        <h2>Recent proofs</h2>
        <SearchForm of="Proofs" label="Find a proof" placeholder="Repository or commit" search={search} onFind={(proofs) => route(address({ proofs }))} />
      </header>
      <ErrorNotice error={error} />
      {answer?.proofs.length === 0 && <p class="empty">No proof matches. Give a part of the repository's name, or the first digits of the change's commit.</p>}
      <ul class="rows">{answer?.proofs.map((proof) => <ProofRow key={proof.id} proof={proof} />)}</ul>
      <Pager label="Pages of proofs" newest={cursor ? address({}) : null} older={answer?.nextCursor ? address({ proofsAfter: answer.nextCursor }) : null} />
    </section>
  );
}
