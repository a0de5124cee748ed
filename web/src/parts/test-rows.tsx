import { useState } from "preact/hooks";
import type { TestResult } from "../api/run-types";
import { count, duration } from "../text/format";
import { nameParts } from "../text/tests";
import { toneOf } from "../text/tone";
import { Icon } from "./icon";
import { useRowWindow } from "./row-window";

const failuresAtFirst = 5;
const failuresAtOnce = 50;
const messageLinesAtFirst = 6;

function Message({ text }: { text: string }) {
  const [isWhole, setWhole] = useState(false);
  const start = text.split("\n").slice(0, messageLinesAtFirst).join("\n").slice(0, 80 * messageLinesAtFirst);
  return (
    <pre class="excerpt">
      {isWhole ? text : start}
      {!isWhole && start !== text && <> <button type="button" class="link" onClick={() => setWhole(true)}>Show the whole message</button></>}
    </pre>
  );
}

export function FailedTests({ tests, showInLog }: { tests: TestResult[]; showInLog: (test: TestResult) => void }) {
  const [most, setMost] = useState(failuresAtFirst);
  if (tests.length === 0) return null;
  const hidden = tests.length - most;
  return (
    <section class="stack tight" aria-label="Failed tests">
      <ul class="failures">
        {tests.slice(0, most).map((test) => (
          <li class="tone-bad">
            <Icon name="bad" />
            <div>
              <strong><bdi>{test.name}</bdi></strong>
              <p class="meta">
                {test.file && <span><code>{test.file}</code></span>}
                <a href="#log" onClick={() => showInLog(test)}>Show in the log</a>
              </p>
              {test.message && <Message key={test.message} text={test.message} />}
            </div>
          </li>
        ))}
      </ul>
      {hidden > 0 && (
        <button type="button" class="button small" onClick={() => setMost(most + failuresAtOnce)}>
          Show {count(Math.min(hidden, failuresAtOnce))} more{hidden > failuresAtOnce && ` of ${count(hidden)}`} that failed
        </button>
      )}
    </section>
  );
}

// As .test-row and .test-pane have them.
const rowHeight = 30;
const rowsInView = 12;

export function OtherTests({ tests }: { tests: TestResult[] }) {
  const { first, shown, style, follow } = useRowWindow(tests, rowHeight, rowsInView);
  if (tests.length === 0) return null;
  return (
    <div class="test-pane" tabIndex={0} role="group" aria-label="Skipped and passed tests" onScroll={(event) => follow(event.currentTarget.scrollTop)}>
      <ul style={style}>
        {shown.map(({ name, file, outcome, durationMs }, offset) => {
          const { suites, own } = nameParts(name);
          const tone = toneOf(outcome.toUpperCase());
          return (
            <li key={first + offset} class={`test-row tone-${tone}`} title={`${name}\n${file}`} aria-setsize={tests.length} aria-posinset={first + offset + 1}>
              <Icon name={tone} />
              {suites.length > 0 && <bdi class="test-suites">{suites.map((suite) => `${suite} > `)}</bdi>}
              <bdi class="test-name">{own}</bdi>
              <code class="test-file">{file}</code>
              <span class="test-end">{outcome === "skipped" ? "skipped" : <><span class="unseen">passed </span>{durationMs !== undefined && duration(durationMs)}</>}</span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
