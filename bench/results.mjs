// The memory that 100,000 test results take to store, show and export. Usage: node bench/results.mjs
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Proofgate } from "../tests/e2e/support/proofgate.mjs";
import { project, repository } from "../tests/e2e/support/repository.mjs";
import { memoryBytes, report } from "./figures.mjs";

const count = 100_000;
const source = `const { describe, it } = require("node:test");
for (let suite = 0; suite < ${count / 100}; suite++) {
  describe("the part of the product that has the number " + suite, () => {
    for (let each = 0; each < 100; each++) {
      it("gives the right answer for the case with the number " + each, () => require("node:assert").notEqual(each, 0));
    }
  });
}`;
const folder = repository(project({ test: "node --test" }, { "test/parts/answers.test.js": source }));
const proofgate = new Proofgate();

/** The command's output. Its peak is sampled, since the kernel's figure for a child includes the sandbox. */
async function measured(name, args) {
  const child = proofgate.start(args);
  let peak = 0;
  const sampler = setInterval(() => {
    if (child.exitCode === null) peak = Math.max(peak, memoryBytes(child.pid, "VmHWM") || 0);
  }, 1);
  const { stdout } = await child.done;
  clearInterval(sampler);
  report(`${name} <= 100 MB`, `${(peak / 1e6).toFixed(0)} MB`, peak > 0 && peak <= 100e6);
  return stdout;
}

const run = JSON.parse(await measured("verify", ["verify", folder, "--json"]));
assert.deepEqual([run.testsSource, run.tests], ["report", { passed: count * 0.99, failed: count * 0.01, skipped: 0 }]);
await measured("show", ["show", run.id]);
const file = join(proofgate.home, "results.xml");
await measured("export --as junit", ["export", run.id, "--as", "junit", "-o", file]);
assert.equal(readFileSync(file, "utf8").split("<testcase ").length - 1, count);
