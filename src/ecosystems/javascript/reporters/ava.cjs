"use strict";
const { join } = require("path");
const report = require("./report.cjs");

function messageOf(error) {
  if (!error) return "";
  const details = (error.formattedDetails || error.values || []).map(({ label, formatted }) => `${label}\n${formatted}`);
  return [error.formattedError || error.formatted, ...details, report.describe(error)].filter(Boolean).join("\n");
}

// The tests of each file that have yet to end.
const pending = new Map();

function failPending(file, message) {
  const titles = pending.get(file) || new Set();
  pending.delete(file);
  for (const title of titles) report.add({ names: [title], file, outcome: "failed", message });
}

function listen({ type, title, testFile: file, duration: durationMs, err, skip, todo, knownFailing }) {
  const add = (outcome) => report.add({ names: [title], file, outcome, durationMs, message: messageOf(err) });
  if (!report.begin("ava")) return;
  if (type === "selected-test") {
    if (skip || todo) add("skipped");
    else pending.set(file, (pending.get(file) || new Set()).add(title));
  } else if (type === "test-passed" || type === "test-failed") {
    if (pending.has(file)) pending.get(file).delete(title);
    add(type === "test-failed" ? "failed" : knownFailing ? "skipped" : "passed");
  } else if (type === "hook-failed" || type === "uncaught-exception" || type === "unhandled-rejection") {
    add("failed");
  } else if (type === "timeout") {
    [...pending.keys()].forEach((each) => failPending(each, "The test timed out."));
  } else if (type === "process-exit") {
    failPending(file, "The process exited before the test ended.");
  }
  // AVA's tests run in workers, and cannot end this process.
  report.finish();
}

// Every reporter of AVA's listens to this one method.
exports.attach = async (folder) => {
  report.hideFromTests();
  const { prototype } = (await import(join(folder, "lib/run-status.js"))).default;
  const { emitStateChange } = prototype;
  prototype.emitStateChange = function (event) {
    report.attempt(() => listen(event));
    return emitStateChange.apply(this, arguments);
  };
};
