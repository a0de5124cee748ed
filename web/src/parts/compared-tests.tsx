import { useState } from "preact/hooks";
import { path, withQuery } from "../api/client";
import { useAnswer } from "../api/hooks";
import type { ComparedTest, ComparedTests as Page, SideResult } from "../api/proof-types";
import { count, plural } from "../text/format";
import { TestMessage, TestName } from "./deciding-tests";
import { Card, Loading } from "./layout";
import { ErrorNotice } from "./problem";
import { SearchForm } from "./search";
import { Pill } from "./verdict";

const pageSize = 15;

function Outcome({ result }: { result?: SideResult }) {
  if (!result) return <span class="muted">No result</span>;
  return <a href={path`/runs/${result.runId}`}><Pill word={result.outcome.toUpperCase()} isQuiet /></a>;
}

/** The columns have the test as the change has it. This is the base's version, where that ends otherwise. */
function OldVersion({ on, result, shown }: { on: string; result?: SideResult; shown?: SideResult }) {
  if (!result || result.outcome === shown?.outcome) return null;
  return <p class="old-version">The base's version, on the {on}: <Outcome result={result} /></p>;
}

function TestRow({ test: { name, file, project, results } }: { test: ComparedTest }) {
  const { base, change, "base-under-change-tests": before = base, "change-under-base-tests": oldOnChange } = results;
  return (
    <tr>
      <th scope="row">
        <TestName name={name} file={file || (project ?? "")} />
        <OldVersion on="base" result={base} shown={before} />
        <OldVersion on="change" result={oldOnChange} shown={change} />
        <TestMessage label="Message" text={[change, oldOnChange, before, base].find((result) => result?.message)?.message ?? ""} />
      </th>
      <td><Outcome result={before} /></td>
      <td><Outcome result={change} /></td>
    </tr>
  );
}

export function ComparedTests({ id }: { id: string }) {
  const [{ search, offset }, setView] = useState({ search: "", offset: 0 });
  const { answer, error } = useAnswer<Page>(withQuery(path`/api/proofs/${id}/tests`, { search, offset: String(offset), limit: String(pageSize) }));
  // The last page stays while the next one comes, so that nothing jumps and the buttons keep the focus.
  const [kept, keep] = useState<Page & { offset: number }>();
  if (answer && answer.tests !== kept?.tests) keep({ ...answer, offset });
  const turn = (label: string, to: number, total: number) => (
    <button type="button" class="button small" disabled={to < 0 || to >= total} onClick={() => setView({ search, offset: to })}>{label}</button>
  );
  return (
    <Card title="Every test, before and after" aside={<span class="chip">Not signed</span>}>
      <div class="stack tight">
        <div class="spread">
          <p class="hint">From the runs' stored results, which this browser has not checked. Those that differ come first.</p>
          <SearchForm of="Tests" label="Find a test" placeholder="Name or file" search={search} onFind={(text) => setView({ search: text, offset: 0 })} />
        </div>
        <ErrorNotice error={error} />
        {!kept && !error && <Loading />}
        {kept && kept.hiddenRuns > 0 && <p class="hint">Left out: the results of {plural(kept.hiddenRuns, "private run")}.</p>}
        {kept?.total === 0 && <p class="empty">{search ? "No test has that in its name or file." : "No test has a result."}</p>}
        {kept && kept.total > 0 && (
          <>
            <table class="table compared" aria-busy={!answer}>
              <thead>
                <tr><th scope="col">Test</th><th scope="col">Base</th><th scope="col">Change</th></tr>
              </thead>
              <tbody>{kept.tests.map((test) => <TestRow key={JSON.stringify([test.project, test.file, test.name])} test={test} />)}</tbody>
            </table>
            <div class="spread">
              <p class="hint" role="status">{count(kept.offset + 1)} to {count(kept.offset + kept.tests.length)} of {plural(kept.total, "test")}</p>
              {kept.total > pageSize && <div class="pager">{turn("Previous", offset - pageSize, kept.total)}{turn("Next", offset + pageSize, kept.total)}</div>}
            </div>
          </>
        )}
      </div>
    </Card>
  );
}
