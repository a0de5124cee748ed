"use strict";
const report = require("./report.cjs");

const outcomes = new Map([
  ["pass", "passed"],
  ["fail", "failed"],
  ["pending", "skipped"],
]);

// Mocha keeps an assertion's two sides out of its message.
function messageOf(error) {
  const hasSides = error && error.showDiff !== false && error.expected !== undefined && error.code !== "ERR_ASSERTION";
  const { inspect } = require("util");
  return report.describe(error) + (hasSides ? `\nExpected: ${inspect(error.expected)}\nActual: ${inspect(error.actual)}` : "");
}

let running;

// Every file has been loaded by now, so the hooks of those that are left out still run.
function prepareTrial(suite) {
  const isWanted = ({ file }) => !report.selection || report.selection.includes(file);
  const goOn = (each) => {
    each.bail(false);
    each.suites.forEach(goOn);
  };
  suite.suites = suite.suites.filter(isWanted);
  suite.tests = suite.tests.filter(isWanted);
  goOn(suite);
}

// A program may run Mocha several times. A run inside a run is a test's own business.
function listen(runner, type, test, error) {
  if (type === "start" && !running && report.begin("mocha")) running = runner;
  if (runner !== running) return;
  if (type === "start" && report.isTrial) prepareTrial(runner.suite);
  if (outcomes.has(type)) {
    const file = test.file || (test.parent && test.parent.file);
    report.add({ names: test.titlePath(), file, outcome: outcomes.get(type), durationMs: test.duration, message: messageOf(error) });
  } else if (type === "end") {
    running = undefined;
    report.finish();
  }
}

module.exports = (loaded) => {
  const { prototype } = loaded.exports.Runner || loaded.exports;
  const { emit } = prototype;
  prototype.emit = function (...args) {
    report.attempt(() => listen(this, ...args));
    return emit.apply(this, args);
  };
};
