import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hostNames, RealHost } from "./support/real-host.mjs";
import { repository } from "./support/repository.mjs";
import { sumProject } from "./support/sum-project.mjs";

const edit = (from, to) => ({ shell: `sed -i 's/${from}/${to}/' index.js` });
const claim = { text: "All tests pass." };

// `codex exec` prints no hook's note, which Codex shows only in its terminal.
const lastNote = ({ stdout, stderr }) => (stdout + stderr).match(/(?<=Stop says: |Hook system message: )Proofgate: [^"\n]*/g).at(-1);

for (const name of hostNames) {
  test(`${name}: an agent that broke a test is sent back; it stops once that is mended, and also if it never is`, async () => {
    const host = await (await RealHost.start(name, { folder: repository(sumProject) })).setup();
    if (name === "claude-code") host.moreArguments = ["--output-format", "stream-json", "--verbose"];
    const mended = await host.hears("Tidy up.", [edit("a + b", "a - b"), claim, edit("a - b", "b + a"), { text: "Mended." }]);
    assert.match(mended.told, /Proofgate: BROKEN.*adds.*-1 == 3/);
    assert.match(readFileSync(join(host.folder, "index.js"), "utf8"), /b \+ a/);

    const before = host.model.requests.length;
    const left = await host.hears("Tidy up some more.", [edit("b + a", "b - a"), claim, claim]);
    assert.equal(host.model.requests.slice(before).filter(({ tools }) => tools.length > 0).length, 3);
    assert.deepEqual((await host.proofgate.json(["proofs"])).json.map(({ verdict }) => verdict), ["BROKEN", "HOLDS", "BROKEN"]);
    if (name === "codex") return;
    assert.match(lastNote(mended), /^Proofgate: HOLDS/);
    assert.match(lastNote(left), /^Proofgate: BROKEN.*adds.*`\.$/);
  });
}
