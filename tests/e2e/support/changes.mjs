import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { commit, git, project } from "./repository.mjs";

/** A commit on top of `parent`, and on a branch of its own. A file that is null is deleted. */
export function commitOn(folder, parent, files) {
  git(folder, "checkout", "--quiet", "--detach", parent);
  for (const path of Object.keys(files).filter((name) => files[name] === null)) rmSync(join(folder, path));
  const id = commit(folder, Object.fromEntries(Object.entries(files).filter(([, content]) => content !== null)));
  git(folder, "branch", "--force", `at-${id}`);
  return id;
}

/** The proof, after checking that the verdict is this one and that the exit code follows it. */
export async function prove(proofgate, verdict, ...args) {
  const { code, json: proof } = await proofgate.json(["prove", ...args]);
  assert.equal(proof.verdict, verdict, JSON.stringify(proof, null, 1));
  assert.equal(code, { PROVEN: 0, HOLDS: 0, BROKEN: 1 }[verdict] ?? 3);
  return proof;
}

/** The sides of the runs that a proof had to make. */
export const runsMade = (proof) => proof.runs.filter((run) => !run.reused).map((run) => run.side);

export const sum = (body) => `exports.sum = (a, b) => ${body};\n`;
export const sumTest = (name, a, b, total) =>
  `require("node:test")("${name}", () => require("node:assert").equal(require("../index.js").sum(${a}, ${b}), ${total}));\n`;

/** Its sum is wrong for a negative number, and no test knows. */
export const sumProject = { ...project({ test: "node --test" }), "index.js": sum("Math.abs(a) + b"), "test/sum.js": sumTest("positives", 1, 2, 3) };
export const sumFix = { "index.js": sum("a + b"), "test/signs.js": sumTest("negatives", -1, 2, 1) };
