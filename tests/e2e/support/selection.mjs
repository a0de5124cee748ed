import assert from "node:assert/strict";
import { prove } from "./changes.mjs";

/**
 * Proves a change that mends the code and adds one file with the tests `added`, which all fail on the base. The runs
 * that select must be of those tests alone, and a runner that is told to stop at a failure must go on.
 */
export async function assertSelects(proofgate, folder, base, change, added) {
  const proof = await prove(proofgate, "PROVEN", folder, "--base", base, "--ref", change);
  assert.deepEqual(proof.proving, added);
  assert.ok(proof.tests.passed > added.length);
  const selecting = proof.runs.filter(({ side, rerun }) => rerun || side === "base-under-change-tests");
  const outcomes = [];
  for (const { id, side } of selecting) {
    const { json: run } = await proofgate.json(["show", id]);
    outcomes.push([side, run.tests, run.verdict === "PASS"]);
  }
  const onBase = ["base-under-change-tests", { passed: 0, failed: added.length, skipped: 0 }, false];
  assert.deepEqual(outcomes, [onBase, onBase, ["change", { passed: added.length, failed: 0, skipped: 0 }, false]]);
}
