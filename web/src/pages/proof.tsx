import { useEffect, useMemo } from "preact/hooks";
import { path, persist, request } from "../api/client";
import { useAnswer, useQuestion } from "../api/hooks";
import type { ProofState, SignedProof } from "../api/proof-types";
import type { Standing } from "../api/run-types";
import { ChangeLine } from "../parts/change-line";
import { ComparedTests } from "../parts/compared-tests";
import { DecidingTests } from "../parts/deciding-tests";
import { Figures } from "../parts/findings";
import { Icon } from "../parts/icon";
import { Card, Facts, Loading, Notice, PageHead } from "../parts/layout";
import { Unavailable } from "../parts/problem";
import { ProofProgress } from "../parts/proof-progress";
import { ProofRuns } from "../parts/proof-runs";
import { NextStep } from "../parts/reason";
import { SealBroken, SealHolds } from "../parts/seal";
import { TestDiffs } from "../parts/test-diffs";
import { Copyable, Download } from "../parts/transfer";
import { Banner, lookOf } from "../parts/verdict";
import { type Claim, readClaim, useProofCheck } from "../proof-signature";
import { dateAndTime, repositoryName } from "../text/format";
import { advice, groundsOf } from "../text/proof";

/** The server's standing counts only where it is of the verdict that this browser has checked. */
function checkedLook({ verdict }: SignedProof, standing: Standing) {
  return standing.code.startsWith(verdict) || (verdict === "INCONCLUSIVE" && standing.code === "CANCELLED") ? lookOf(standing) : { word: verdict };
}

function Result({ proof, standing }: { proof: SignedProof; standing: Standing }) {
  const { verdict, summary, reasonCode, reason, project, tests, runs } = proof;
  const detail = reason?.split("\n").slice(1).join("\n").trim();
  return (
    <Banner {...checkedLook(proof, standing)} headline={groundsOf(summary)} code={reasonCode}>
      <p>{advice[verdict]}</p>
      {detail && <pre class="excerpt">{detail}</pre>}
      <NextStep code={reasonCode} />
      {project && <p><strong>Only the project in <code>{project}</code> was judged.</strong> The proof says nothing of any other.</p>}
      <div class="spread">
        {runs.length > 0 && <Figures tests={tests} />}
        <SealHolds keyId={proof.proofgate.receipt.keyId} />
      </div>
    </Banner>
  );
}

/** A folder's name is the repository's to choose. */
const shellWord = (text: string) => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

function Evidence({ proof: { base, change, project }, attestation, publicKey }: { proof: SignedProof; attestation: string; publicKey: string }) {
  const command = `proofgate check proof.json --key key.pem --commit ${change.commit} --base ${base.commit}`;
  return (
    <Card title="Check it yourself">
      <div class="stack tight">
        <div class="actions">
          <Download label="Attestation" fileName="proof.json" from={new Blob([attestation])} />
          <Download label="Key" fileName="key.pem" from={new Blob([publicKey])} />
        </div>
        <Copyable label="command" text={project ? `${command} --project ${shellWord(project)}` : command} />
        <p class="hint">This page and the key both come from this server. To rely on neither, get the key from its operator and check offline.</p>
      </div>
    </Card>
  );
}

function Signed({ proof }: { proof: SignedProof }) {
  return (
    <Card title="What was signed">
      <div class="stack tight">
        <Facts
          rows={{
            Repository: proof.repositoryUrl,
            Change: <code>{proof.change.commit}</code>,
            Base: <code>{proof.base.commit}</code>,
            Completed: dateAndTime(proof.completedAt),
            Proof: <code>{proof.id}</code>,
          }}
        />
        <p class="hint">
          So were the verdict, the notes, the lists of tests with their messages, the diffs and which runs it rests on.
          Not signed: the table of every test, the runs' logs, and who may read this.
        </p>
      </div>
    </Card>
  );
}

interface Attested {
  id: string;
  isPublic: boolean;
  standing: Standing;
}

function CheckedProof({ id, isPublic, standing, attestation, claim }: Attested & { attestation: string; claim: Claim }) {
  const check = useProofCheck(id, claim);
  if (!check) return <Loading />;
  if ("fault" in check) return <SealBroken kind="Proof" thing="proof" id={id} fault={check.fault} />;

  const { proof, publicKey } = check;
  return (
    <div class="stack">
      <PageHead kind="Proof" title={repositoryName(proof.repositoryUrl)} status={checkedLook(proof, standing).word}>
        <ChangeLine of={proof} isLinked><span><Icon name="waiting" /> {dateAndTime(proof.completedAt)}</span>{isPublic && <span class="chip">Public</span>}</ChangeLine>
      </PageHead>
      <Result proof={proof} standing={standing} />
      {proof.notes.map((note) => <Notice tone="info" title={note} />)}
      <DecidingTests list="broken" proof={proof} />
      <DecidingTests list="disputed" proof={proof} />
      <TestDiffs diffs={proof.diffs} />
      {(["proving", "flaky", "failingBefore"] as const).map((list) => <DecidingTests key={list} list={list} proof={proof} />)}
      {proof.runs.length > 0 && <ComparedTests id={id} />}
      <div class={proof.runs.length > 0 ? "columns" : undefined}>
        <ProofRuns title="Runs that it rests on" runs={proof.runs} />
        <div class="stack">
          <Signed proof={proof} />
          <Evidence proof={proof} attestation={attestation} publicKey={publicKey} />
        </div>
      </div>
    </div>
  );
}

function AttestedProof({ id, isPublic, standing }: Attested) {
  // As text, since an altered one need not be JSON.
  const { ask, answer: attestation, error } = useQuestion<string>();
  useEffect(() => ask((signal) => persist(async () => (await request(path`/api/proofs/${id}/attestation`, { signal })).text(), signal)), [id]);
  const claim = useMemo(() => readClaim(attestation ?? ""), [attestation]);
  if (attestation === undefined) return <Unavailable thing="proof" error={error} />;
  if (!claim) return <SealBroken kind="Proof" thing="proof" id={id} fault="INVALID_ATTESTATION" />;
  return <CheckedProof id={id} isPublic={isPublic} standing={standing} attestation={attestation} claim={claim} />;
}

export function ProofPage({ id }: { id: string }) {
  const { answer, error } = useAnswer<ProofState>(path`/api/proofs/${id}`, ({ status }) => (status === "RUNNING" ? 700 : null));
  if (!answer) return <Unavailable thing="proof" error={error} />;
  return answer.status === "RUNNING" ? <ProofProgress proof={answer} /> : <AttestedProof id={id} isPublic={answer.public} standing={answer.standing} />;
}
