// A proof whose base is known, beside one verify of the same change.
// Usage: node bench/prove.mjs [ROUNDS] [TEST_FILES] [MILLISECONDS_OF_WORK_IN_EACH]
import { prove } from "../tests/e2e/support/changes.mjs";
import { Proofgate } from "../tests/e2e/support/proofgate.mjs";
import { commit, project, repository } from "../tests/e2e/support/repository.mjs";
import { race, reportRace } from "./figures.mjs";

const [rounds = 3, fileCount = 60, work = 200] = process.argv.slice(2).map(Number);
const testOf = (name) => `require("node:test")("${name}", () => {
  for (const end = Date.now() + ${work}; Date.now() < end; );
  require("node:assert").ok(require("../src/${name}.js"));
});\n`;
const feature = (name) => ({ [`src/${name}.js`]: "module.exports = true;\n", [`test/${name}.js`]: testOf(name) });
const features = Array.from({ length: fileCount }, (_, index) => feature(`f${index}`));
const source = repository(project({ test: "node --test" }, Object.assign({}, ...features)));

// Each has a home of its own, or the proof would reuse the other's run.
const [prover, verifier] = [new Proofgate(), new Proofgate()];
await Promise.all([prover, verifier].map((proofgate) => proofgate.verify(source, "PASS")));

let changes = 0;
async function measure(name, change, verdict, allowedRatio) {
  const [proof, verification] = await race(rounds, [
    () => commit(source, change(++changes)) && (() => prove(prover, verdict, source, "--base", "HEAD~")),
    () => () => verifier.verify(source, "PASS"),
  ]);
  reportRace(`${name}, against one verify`, proof, verification, allowedRatio * verification);
}

console.log(`${fileCount} test files of ${work} ms`);
await measure("A change to code alone", (number) => ({ "src/f0.js": `module.exports = ${number};\n` }), "HOLDS", 1.1);
await measure("A change to code and tests", (number) => feature(`new${number}`), "PROVEN", 2.2);
