import { project } from "./repository.mjs";

/** The text of index.js. */
export const sum = (body) => `exports.sum = (a, b) => ${body};\n`;

/** The text of a file in test/, with one test that a call such as `sum(1, 2)` gives the result. */
export const sumTest = (name, call, result) =>
  `require("node:test")(${JSON.stringify(name)}, () => require("node:assert").equal(require("../index.js").${call}, ${result}));\n`;

export const sumProject = project({ test: "node --test" }, { "index.js": sum("a + b"), "test/sum.js": sumTest("adds", "sum(1, 2)", 3) });
