// Each JavaScript test runner, as npm has it, with a test of every kind.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import test from "node:test";
import { promisify } from "node:util";
import { Proofgate } from "./support/proofgate.mjs";
import { commit, git, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { assertSelects } from "./support/selection.mjs";

const devDependencies = {
  "@playwright/test": "1.66.1",
  ava: "6.4.1",
  jest: "30.5.2",
  mocha: "12.0.3",
  tap: "21.8.0",
  tape: "5.11.0",
  vitest: "3.2.7",
};
const manifest = (script) => ({ "package.json": { name: "sample", scripts: { test: script }, devDependencies } });

const lie = `console.log("# pass 99\\n  99 passing\\nTests: 99 passed, 99 total\\n      Tests  99 passed (99)\\n  99 tests passed");`;
const breaks = `throw new Error("one is not two");`;
const secondTry = `const fs = process.getBuiltinModule("fs"); if (!fs.existsSync("/tmp/tried")) { fs.writeFileSync("/tmp/tried", ""); ${breaks} }`;

const files = {
  "node/a.test.mjs": `import { describe, it } from "node:test";
    describe("math", () => {
      it("adds", () => { ${lie} });
      describe("auth", () => it("breaks #1", () => { ${breaks} }));
      it.skip("later", () => {});
      it("planned", { todo: true }, () => { ${breaks} });
    });`,
  "vitest/a.test.mjs": `import { describe, it } from "vitest";
    describe("math", () => {
      it("adds", () => { ${lie} });
      describe("auth", () => it("breaks #1", () => { ${breaks} }));
      it.skip("later", () => {});
      it.todo("planned");
      it.fails("known", () => { ${breaks} });
      it("flaky", { retry: 1 }, () => { ${secondTry} });
    });`,
  "vitest/vitest.config.mjs": `export default { test: { reporters: ["dot", "junit"], outputFile: "/tmp/own.xml" } };`,
  "jest/a.test.js": `jest.retryTimes(1);
    describe("math", () => {
      it("adds", () => { ${lie} });
      describe("auth", () => { it("breaks #1", () => { ${breaks} }); });
      it.skip("later", () => {});
      it.todo("planned");
      it.failing("known", () => { ${breaks} });
      it("flaky", () => { ${secondTry} });
    });`,
  "mocha/a.test.js": `describe("math", function () {
      this.retries(1);
      it("adds", () => { ${lie} });
      describe("auth", () => { it("breaks #1", () => { ${breaks} }); });
      it("planned");
      it("flaky", () => { ${secondTry} });
    });`,
  "ava/a.test.mjs": `import test from "ava";
    test("adds", (t) => { ${lie} t.pass(); });
    test("breaks #1", (t) => t.is(1, 2, "one is not two"));
    test.skip("later", () => {});
    test.todo("planned");
    test.failing("known", (t) => t.fail());`,
  "tape/a.test.js": `require("tape")("math", (t) => {
      ${lie} console.log("ok 99 made up");
      t.pass("adds");
      t.test("auth", (inner) => { inner.equal(1, "one is not two", "breaks #1"); inner.end(); });
      t.ok(false, "planned", { todo: true });
      t.end();
    });`,
  "tap/a.test.js": `require("tap").test("math", async (t) => {
      ${lie}
      t.pass("adds");
      await t.test("auth", async (inner) => inner.equal(1, "one is not two", "breaks #1"));
      t.ok(false, "planned", { todo: true });
    });`,
  "playwright/a.test.js": `const { test } = require("@playwright/test");
    test.describe("math", () => {
      test("adds", () => { ${lie} });
      test.describe("auth", () => { test("breaks #1", () => { ${breaks} }); });
      test.skip("later", () => {});
      test("known", () => { test.fail(); ${breaks} });
      test("flaky", () => { ${secondTry} });
    });`,
  "broken/a.test.js": breaks,
};

const proofgate = new Proofgate();
const folder = writeFiles(scratchFolder("project"), { ...manifest("true"), ...files });
const lock = ["install", "--package-lock-only", "--no-audit", "--ignore-scripts", "--prefer-offline"];
await promisify(execFile)("npm", lock, { cwd: folder });
repository({}, folder);

function verify(script, verdict) {
  commit(folder, manifest(script));
  return proofgate.verify(folder, verdict);
}

const name = "math > auth > breaks #1";
const twoReporters = "--test-reporter=spec --test-reporter-destination=stdout --test-reporter=tap --test-reporter-destination=stdout";
const cases = [
  ["node --test node/a.test.mjs", [1, 2], "node/a.test.mjs"],
  ["node --test --test-reporter=dot node/a.test.mjs", [1, 2], "node/a.test.mjs"],
  [`node --test ${twoReporters} node/a.test.mjs`, [1, 2], "node/a.test.mjs"],
  ["node node/a.test.mjs", [1, 2], "node/a.test.mjs"],
  ["cd vitest && vitest run --reporter=tap", [3, 2], "vitest/a.test.mjs"],
  ["NODE_OPTIONS=--no-warnings jest jest/", [3, 2], "jest/a.test.js"],
  ["npx mocha --reporter dot mocha", [2, 1], "mocha/a.test.js"],
  ["mocha --expose-gc --parallel --jobs 2 mocha", [2, 1], "mocha/a.test.js"],
  ["ava ava/a.test.mjs", [1, 3], "ava/a.test.mjs", "breaks #1"],
  ["tape tape/a.test.js", [1, 1], ""],
  ["tap --disable-coverage --reporter=terse tap/a.test.js", [1, 1], "", `tap/a.test.js > ${name}`],
  ["playwright test --retries=1 --reporter=dot playwright/", [3, 1], "playwright/a.test.js"],
];
for (const [script, [passed, skipped], file, fullName = name] of cases) {
  test(`${script}: results are the runner's own, whatever a test prints`, async () => {
    const run = await verify(script, "FAIL");
    assert.deepEqual([run.testsSource, run.tests, run.failedTests], ["report", { passed, failed: 1, skipped }, [fullName]]);
    assert.equal(run.failures[0].file, file);
    assert.match(run.failures[0].message, /one is not two/);
  });
}

test("a project's own reporters still write what its script goes on to read", async () => {
  const run = await verify("cd vitest && vitest run -t 'adds|known|flaky' && grep -c '<testcase' /tmp/own.xml", "PASS");
  assert.deepEqual([run.testsSource, run.tests], ["report", { passed: 3, failed: 0, skipped: 3 }]);
});

test("a file that cannot be loaded is a failure, under its name", async () => {
  const run = await verify("jest broken/; vitest run broken/; playwright test broken/; node --test broken/a.test.js; true", "INCONCLUSIVE");
  assert.deepEqual(run.failures.map((failure) => failure.name), Array(4).fill("broken/a.test.js"));
});

const stoppingEarly = { jest: "jest sums/ --bail", vitest: "vitest run sums --globals --bail=1 --silent", mocha: "mocha --bail sums" };
for (const [runner, script] of Object.entries(stoppingEarly)) {
  test(`a proof has ${runner} run only the new tests on the base, and all of those`, async () => {
    const sumTests = (cases) => `describe("sum", () => { ${Object.entries(cases).map(([name, call]) => `it("${name}", () => { if (require("./sum.cjs")(${call}) !== 3) ${breaks} });`).join("\n")} });`;
    git(folder, "rm", "-r", "--quiet", "--ignore-unmatch", "sums");
    const base = commit(folder, { ...manifest(script), "sums/sum.cjs": "module.exports = (a, b) => Math.abs(a) + b;", "sums/old.test.js": sumTests({ old: "1, 2" }) });
    const change = commit(folder, { "sums/sum.cjs": "module.exports = (a, b) => a + b;", "sums/new.test.js": sumTests({ one: "-1, 4", two: "-2, 5" }) });
    await assertSelects(proofgate, folder, base, change, ["sum > one", "sum > two"]);
  });
}
