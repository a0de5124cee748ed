import { path } from "../api/client";
import { useAnswer } from "../api/hooks";
import { useRunSummary } from "../api/run-summary";
import type { RunFindings, Standing } from "../api/run-types";
import type { Receipt, Report, Verdict } from "../api/types";
import { Findings } from "../parts/findings";
import { Icon } from "../parts/icon";
import { Card, Facts, Loading, PageHead } from "../parts/layout";
import { Unavailable } from "../parts/problem";
import { InvalidReceiptBanner, ReportBanner } from "../parts/report-banner";
import { SealBroken, SealHolds } from "../parts/seal";
import { RevisionLine } from "../parts/subject";
import { CheckTimeline } from "../parts/timeline";
import { Copyable, Download } from "../parts/transfer";
import { Visibility } from "../parts/visibility";
import { useSealCheck } from "../signature";
import { explain } from "../text/explanations";
import { dateAndTime, isOnGitHub, repositoryName } from "../text/format";
import { testsFrom } from "../text/report";

const artifactTitles: Record<string, string> = {
  "build-output": "Build output",
  "test-results": "Test results",
  downloads: "Downloads",
  "unpinned-dependencies": "Dependencies that no lockfile pins",
};

const meanings: Record<Verdict, { does: string[]; doesNot: string[] }> = {
  PASS: {
    does: ["The named checks passed on this exact commit.", "Its dependencies were fetched first, and its scripts had no network."],
    doesNot: ["That the tests are thorough or honest: test code can lie.", "That the code is secure, or that a later commit passes."],
  },
  FAIL: {
    does: ["One of this commit's own scripts exited with an error.", "Its dependencies were fetched first, and its scripts had no network."],
    doesNot: ["That it fails everywhere: a test may need a network or a program that the sandbox lacks."],
  },
  INCONCLUSIVE: {
    does: ["The run stopped for a reason other than the commit's own scripts."],
    doesNot: ["That the commit passes.", "That the commit fails."],
  },
};

const meaningBesideFailures = { does: ["The test script exited 0, though tests failed."], doesNot: ["That the commit passes. Verify it again."] };

function Meaning({ verdict, standing }: { verdict: Verdict; standing: Standing }) {
  const { does, doesNot } = standing.code === "PASS_BESIDE_FAILURES" ? meaningBesideFailures : meanings[verdict];
  return (
    <div class="meaning card">
      <section>
        <h2>What this result means</h2>
        <ul>{does.map((text) => <li key={text}><Icon name="tick" />{text}</li>)}</ul>
      </section>
      <section>
        <h2>What it does not mean</h2>
        <ul>{doesNot.map((text) => <li key={text}><Icon name="cross" />{text}</li>)}</ul>
      </section>
    </div>
  );
}

function Signed({ receipt: { payload, payloadHash } }: { receipt: Receipt }) {
  const { report } = payload;
  const enforced = report.platformControls?.filter(({ status }) => status === "ENFORCED").map(({ control }) => explain(control));
  return (
    <Card title="What was signed">
      <Facts
        rows={{
          Repository: report.repositoryUrl,
          Commit: <code>{report.resolvedCommitSha}</code>,
          Completed: dateAndTime(report.completedAt),
          Skill: <>{report.skill.name} {report.skill.version} <code class="muted">{report.skill.hash}</code></>,
          Runtime: <code>{report.runtimeImageDigest}</code>,
          ...Object.fromEntries((report.artifacts ?? []).map(({ id, sha256 }) => [artifactTitles[id] ?? id, <code>{sha256}</code>])),
          Enforced: enforced?.join(" · "),
          "Receipt hash": <code>{payloadHash}</code>,
        }}
      />
    </Card>
  );
}

function Evidence({ report, publicKey = "" }: { report: Report; publicKey?: string }) {
  const { runId, resolvedCommitSha } = report;
  const otherCommit = testsFrom(report);
  const url = path`/api/receipts/${runId}`;
  return (
    <Card title="Check it yourself">
      <div class="stack tight">
        <div class="actions">
          <Download label="Receipt" fileName="receipt.json" from={url} />
          <Download label="Bundle" fileName={`evidence-${runId}.zip`} from={`${url}/bundle`} />
          <Download label="Attestation" fileName="attestation.json" from={`${url}/attestation`} />
          <Download label="Key" fileName="key.pem" from={new Blob([publicKey])} />
        </div>
        <Copyable label="command" text={`proofgate check receipt.json --key key.pem --commit ${resolvedCommitSha}${otherCommit ? ` --tests-from ${otherCommit}` : ""}`} />
        <p class="hint">This page and the key both come from this server. To rely on neither, get the key from its operator and check offline.</p>
      </div>
    </Card>
  );
}

function Badge({ report, isPublic }: { report: Report; isPublic: boolean }) {
  const image = `/api/badges/${repositoryName(report.repositoryUrl)}/${report.resolvedCommitSha}`;
  return (
    <Card title="Badge" aside={isPublic && <img src={image} height={20} alt="The commit's badge" />}>
      {isPublic ? (
        <Copyable label="Markdown" text={`[![Proofgate](${location.origin}${image})](${location.origin}/receipts/${report.runId})`} />
      ) : (
        <p class="hint">A badge counts public runs only. Run this commit again as a public run to get one.</p>
      )}
    </Card>
  );
}

function CheckedReceipt({ id, receipt }: { id: string; receipt: Receipt }) {
  const check = useSealCheck(id, receipt);
  const about = useAnswer<RunFindings>(path`/api/runs/${id}/findings`).answer;
  const { answer: run, error } = useRunSummary(id);
  if (!check) return <Loading />;
  if (check.fault) return <SealBroken kind="Receipt" id={id} fault={check.fault} />;
  if (!run) return <Unavailable thing="receipt" error={error} />;
  if (run.receiptFault) return <div class="stack"><PageHead kind="Receipt" title="This receipt cannot be trusted" /><InvalidReceiptBanner run={run} /></div>;

  const { report } = receipt.payload;
  return (
    <div class="stack">
      <PageHead kind="Receipt" title={repositoryName(report.repositoryUrl)} status={run.standing.label}>
        <RevisionLine subject={report} isLinked>
          <span><Icon name="waiting" /> {dateAndTime(report.completedAt)}</span>
          <Visibility run={run} />
        </RevisionLine>
      </PageHead>
      <ReportBanner report={report} standing={run.standing} actions={<a class="button" href={path`/runs/${id}`}>Run and log</a>}>
        <SealHolds keyId={receipt.keyId} />
      </ReportBanner>
      <Findings findings={about?.findings ?? []} />
      <Meaning verdict={report.verdict} standing={run.standing} />
      <div class="columns">
        <div class="stack">
          <Card title="Signed checks"><CheckTimeline checks={report.checks} /></Card>
          {isOnGitHub(report.repositoryUrl) && !testsFrom(report) && <Badge report={report} isPublic={run.public} />}
        </div>
        <div class="stack">
          <Signed receipt={receipt} />
          <Evidence report={report} publicKey={check.publicKey} />
        </div>
      </div>
    </div>
  );
}

export function ReceiptPage({ id }: { id: string }) {
  const { answer, error } = useAnswer<Receipt>(path`/api/receipts/${id}`);
  return answer ? <CheckedReceipt id={id} receipt={answer} /> : <Unavailable thing="receipt" error={error} />;
}
