import type { Finding, TestCounts } from "../api/types";
import { codeInWords, count } from "../text/format";
import type { Tone } from "../text/tone";
import { Icon } from "./icon";
import { Card, Notice } from "./layout";
import { Message } from "./reason";

export function Findings({ findings }: { findings: Finding[] }) {
  if (findings.length === 0) return null;
  return (
    <section class="stack tight" aria-label="Findings">
      {findings.map(({ code, message }) => (
        <Notice key={code} tone="doubt" title={codeInWords(code)} code={code}>
          <p><Message text={message} /></p>
        </Notice>
      ))}
    </section>
  );
}

const mostNamesShown = 20;

export function Failures({ title, tone, names }: { title: string; tone: Tone; names: string[] }) {
  if (names.length === 0) return null;
  const list = (some: string[]) => <ul class={`marked tone-${tone}`}>{some.map((name) => <li><Icon name={tone} /> <bdi>{name}</bdi></li>)}</ul>;
  return (
    <Card title={title} aside={<span class="muted">{count(names.length)}</span>}>
      {list(names.slice(0, mostNamesShown))}
      {names.length > mostNamesShown && (
        <details class="more">
          <summary>{count(names.length - mostNamesShown)} more</summary>
          {list(names.slice(mostNamesShown))}
        </details>
      )}
    </Card>
  );
}

export function Figures({ tests, time }: { tests: TestCounts | null; time?: string }) {
  const counts = tests && { "Tests passed": count(tests.passed), Failed: count(tests.failed), Skipped: count(tests.skipped) };
  return (
    <dl class="figures">
      {Object.entries({ ...(counts ?? { "Tests counted": "None" }), ...(time && { Time: time }) }).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
