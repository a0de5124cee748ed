import { useState } from "preact/hooks";
import { ApiError, requestJson } from "../api/client";
import { useQuestion } from "../api/hooks";
import type { EvidenceCheck } from "../api/types";
import { Icon } from "../parts/icon";
import { Facts, PageHead } from "../parts/layout";
import { ErrorNotice } from "../parts/problem";
import { Message } from "../parts/reason";
import { Banner, lookOf, Pill } from "../parts/verdict";
import { toneOfDecision } from "../text/decision";
import { explain } from "../text/explanations";

const mostBytes = 4 * 2 ** 20;

async function check(files: File[], signal: AbortSignal): Promise<Checked> {
  const [file] = files;
  const refusal = (message: string) => new ApiError(message, 400, false);
  if (!file || files.length > 1) throw refusal("Drop one file at a time.");
  if (file.size > mostBytes) throw refusal(`“${file.name}” is larger than any evidence, which has 4 MiB at most. Choose the file as it was downloaded.`);
  const body = await file.arrayBuffer().catch(() => Promise.reject(refusal(`“${file.name}” cannot be read. If it is a folder, choose the ZIP that it came from.`)));
  return { ...(await requestJson<EvidenceCheck>("/api/evidence/check", { method: "POST", body, signal })), fileName: file.name };
}

type Checked = EvidenceCheck & { fileName: string };

function Result({ kind, reason, verdict, execute, standing, explanation, fileName }: Checked) {
  if (reason !== null || verdict === null) {
    return (
      <Banner word="NOT VALID" headline={explain(reason ?? "INVALID_RECEIPT")} code={reason}>
        <Facts rows={{ File: <bdi>{fileName}</bdi>, Detail: <Message text={explanation} /> }} />
        <p>Do not rely on what it says{reason === "UNKNOWN_KEY" ? " until then." : ". Ask its sender for the original."}</p>
      </Banner>
    );
  }
  const look = standing ? lookOf(standing) : { word: verdict, tone: toneOfDecision({ verdict, execute }) };
  // Only a good verdict gets the colour of success, or a genuine FAIL would pass at a glance.
  return (
    <Banner word={`VALID ${kind.toUpperCase()}`} tone={look.tone === "good" ? "good" : "info"} headline={`It is unchanged, a key that this server trusts signed it, and its verdict is ${verdict}.`}>
      <Facts rows={{ File: <bdi>{fileName}</bdi>, Verdict: <Pill {...look} />, Signed: <span class="lines">{explanation}</span> }} />
    </Banner>
  );
}

export function EvidencePage() {
  const { ask, isBusy, answer: result, error } = useQuestion<Checked>();
  const [isOver, setOver] = useState(false);

  const take = (files?: FileList | null) => {
    const chosen = [...(files ?? [])];
    ask((signal) => check(chosen, signal));
  };
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    take(input.files);
    // So that the same name can be chosen again.
    input.value = "";
  };
  const drag = (event: DragEvent) => {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer?.files);
  };

  return (
    <div class="medium stack" onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      <PageHead title="Verify evidence">
        <p class="lead">See whether a file is genuine. It is checked against this server's keys and not kept, and its repository is never contacted.</p>
      </PageHead>
      <label class={isOver ? "drop over" : "drop"}>
        <input class="unseen" type="file" onChange={choose} />
        <Icon name={isBusy ? "running" : "upload"} />
        <strong>Drop a file here, or choose one</strong>
        <span class="muted">A bundle (.zip), a receipt or an attestation (.json)</span>
      </label>
      <ErrorNotice error={error} />
      {result && <Result {...result} />}
      <p class="hint">The same check works offline: <code>proofgate check FILE --key key.pem</code></p>
    </div>
  );
}
