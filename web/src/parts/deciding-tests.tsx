import { useState } from "preact/hooks";
import { path } from "../api/client";
import type { ListedTest, Side, SignedProof, TestList } from "../api/proof-types";
import { count } from "../text/format";
import type { Tone } from "../text/tone";
import { Icon } from "./icon";
import { Card } from "./layout";
import { Pill } from "./verdict";

interface Meaning {
  title: string;
  tone: Tone;
  words: string;
  before?: [string, Tone];
  after?: [string, Tone];
  /** Its message is from the first of these that was run. */
  sides: Side[];
}

const meanings: Record<TestList, Meaning> = {
  broken: {
    title: "Broken",
    tone: "bad",
    words: "They passed on the base or are new, and fail on the change.",
    before: ["PASSED OR NEW", "good"],
    after: ["FAILED", "bad"],
    sides: ["change"],
  },
  disputed: {
    title: "Disputed",
    tone: "doubt",
    words: "As the base has them, they do not pass on the change's code.",
    before: ["RAN", "skipped"],
    after: ["CHANGED, SKIPPED OR REMOVED", "doubt"],
    sides: ["change-under-base-tests", "base"],
  },
  proving: {
    title: "Proving",
    tone: "good",
    words: "They fail on the base's code, and pass on the change.",
    before: ["FAILED", "bad"],
    after: ["PASSED", "good"],
    sides: ["base-under-change-tests", "base"],
  },
  flaky: {
    title: "Flaky",
    tone: "doubt",
    words: "They ended differently when run again, so they prove and break nothing.",
    sides: [],
  },
  failingBefore: {
    title: "Failing before",
    tone: "skipped",
    words: "They fail on both commits, so the change is not blamed.",
    before: ["FAILED", "bad"],
    after: ["FAILED", "bad"],
    sides: ["change"],
  },
};

const firstShown = 10;
const firstOpened = 3;

function runOf({ file }: ListedTest, sides: Side[], { runs }: SignedProof) {
  const holding = runs.filter(({ project }) => !project || project === "." || `${file}/`.startsWith(`${project}/`));
  // The innermost project's.
  const own = holding.toSorted((left, right) => (right.project?.length ?? 0) - (left.project?.length ?? 0));
  return sides.flatMap((wanted) => own.filter(({ side, project }) => side === wanted && project === own[0]?.project))[0];
}

export function TestName({ name, file }: { name: string; file: string }) {
  return <><bdi class="test-title">{name}</bdi> {file && file !== name && <code class="muted">{file}</code>}</>;
}

export function TestMessage({ label, text, isOpen }: { label: string; text: string; isOpen?: boolean }) {
  if (!text) return null;
  return (
    <details class="test-message" open={isOpen}>
      <summary>{label}</summary>
      <pre class="excerpt" tabIndex={0}>{text}</pre>
    </details>
  );
}

/** One of a proof's signed lists. */
export function DecidingTests({ list, proof }: { list: TestList; proof: SignedProof }) {
  const [showsAll, setShowsAll] = useState(false);
  const tests = proof.details[list];
  if (tests.length === 0) return null;
  const { title, tone, words, before, after, sides } = meanings[list];
  const needsReading = list === "broken" || list === "disputed";
  return (
    <Card title={`${title} tests`} aside={<span class="muted">{count(tests.length)}</span>}>
      <div class="spread">
        <p class="hint">{words}</p>
        {before && after && (
          <p class="before-after">
            <span class="unseen">Before: </span><Pill word={before[0]} tone={before[1]} />
            <Icon name="arrow" />
            <span class="unseen">After: </span><Pill word={after[0]} tone={after[1]} />
          </p>
        )}
      </div>
      <ul class={`deciding tone-${tone}`}>
        {tests.slice(0, showsAll ? undefined : firstShown).map((test, index) => {
          const run = runOf(test, sides, proof);
          return (
            <li>
              <Icon name={tone} />
              <p><TestName {...test} /></p>
              {run && <a href={path`/runs/${run.id}`}>Run and log</a>}
              <TestMessage label={list === "proving" ? "How it fails on the base" : "Message"} text={test.message} isOpen={needsReading && index < firstOpened} />
            </li>
          );
        })}
      </ul>
      {!showsAll && tests.length > firstShown && <button type="button" class="button small" onClick={() => setShowsAll(true)}>Show all {count(tests.length)}</button>}
    </Card>
  );
}
