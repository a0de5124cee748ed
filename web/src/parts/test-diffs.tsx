import type { SignedProof } from "../api/proof-types";
import { plural } from "../text/format";
import { Card } from "./layout";

// As many as an attestation holds.
const [mostFiles, mostCharacters] = [20, 8000];
const firstOpened = 5;

function DiffLine({ text }: { text: string }) {
  if (text.startsWith("+")) return <ins>{text}</ins>;
  if (text.startsWith("-")) return <del>{text}</del>;
  return <span class={text.startsWith("@@") ? "muted" : undefined}>{text}</span>;
}

export function TestDiffs({ diffs }: Pick<SignedProof, "diffs">) {
  if (diffs.length === 0) return null;
  return (
    <Card title="What the change did to the tests" aside={<span class="muted">{plural(diffs.length, "file")}</span>}>
      <div class="stack tight">
        {diffs.map(({ path, diff }, index) => (
          <details key={path} class="diff" open={index < firstOpened}>
            <summary><code>{path}</code></summary>
            <pre>{diff.trimEnd().split("\n").map((line) => <DiffLine text={line} />)}</pre>
            {diff.length >= mostCharacters && <p class="hint">This diff is cut short. The repository has the rest.</p>}
          </details>
        ))}
        {diffs.length === mostFiles && <p class="hint">A proof holds {mostFiles} diffs at most, so there may be more.</p>}
      </div>
    </Card>
  );
}
