"use strict";
const report = require("./report.cjs");

// The test or suite that has started at each level. Events come in the order of definition, whatever ran first.
const open = [];
// Tests that their suite's own failure kept from running. They get its message.
let cancelled = [];
let running;

function failure(data, names) {
  const { error = {}, type } = data.details;
  const message = report.describe(error.cause === undefined ? error : error.cause);
  const hasFailedChild = open[data.nesting].hasFailure;
  open.slice(0, data.nesting).forEach((parent) => (parent.hasFailure = true));
  if (error.failureType === "cancelledByParent" && data.nesting > 0) {
    if (!hasFailedChild) cancelled.push({ names, file: data.file, outcome: "failed" });
    return undefined;
  }
  const isAbove = (test) => names.every((name, level) => test.names[level] === name);
  cancelled.filter(isAbove).forEach((test) => report.add(Object.assign(test, { message })));
  cancelled = cancelled.filter((test) => !isAbove(test));
  const onlySumsUp = hasFailedChild && (type === "suite" || error.failureType === "subtestsFailed");
  return onlySumsUp ? undefined : { outcome: "failed", message };
}

function ending(type, data, names) {
  const isExcused = [data.skip, data.todo].some((flag) => flag !== undefined && flag !== false);
  if (type === "test:fail" && !isExcused) return failure(data, names);
  return data.details.type === "suite" ? undefined : { outcome: isExcused ? "skipped" : "passed" };
}

module.exports = (stream, type, data) => {
  // A program may call run() several times. A run inside a run is a test's own business.
  const starts = type === "test:enqueue" || type === "test:start";
  if (!running && starts && stream.constructor.name === "TestsStream" && report.begin("node:test")) running = stream;
  if (stream !== running) return;
  if (type === "test:start") open.splice(data.nesting, open.length, { name: data.name });
  if (type === "test:plan" && data.nesting === 0) {
    running = undefined;
    report.finish();
  }
  if (type !== "test:pass" && type !== "test:fail") return;
  // A file that is its own test is named by its absolute path.
  const own = data.name === data.file ? "" : data.name;
  open[data.nesting] = open[data.nesting] || {};
  const names = open.slice(0, data.nesting).map(({ name }) => name).concat(own);
  const result = ending(type, data, names);
  if (result) report.add(Object.assign(result, { names, file: data.file, durationMs: data.details.duration_ms }));
};
