"use strict";
const report = require("./report.cjs");

// Each assertion is a result, as in tape's own totals.
function follow(test, parents) {
  const names = parents.concat(test.name);
  test.on("test", (child) => follow(child, names));
  test.on("result", (result) => {
    if (typeof result === "string") return;
    report.attempt(() => {
      const outcome = result.skip || result.todo ? "skipped" : result.ok ? "passed" : "failed";
      report.add({ names: names.concat(result.name), outcome, message: result.ok ? "" : messageOf(result) });
      // tape itself fails a test that ends the process.
      report.finish();
    });
  });
}

function messageOf({ operator, expected, actual, error }) {
  const { inspect } = require("util");
  return `${operator}\nExpected: ${inspect(expected)}\nActual: ${inspect(actual)}\n${report.describe(error)}`;
}

module.exports = ({ exports: { prototype } }) => {
  const { push } = prototype;
  prototype.push = function (test) {
    report.attempt(() => report.begin(this) && follow(test, []));
    return push.apply(this, arguments);
  };
};
