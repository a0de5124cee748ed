"use strict";
const report = require("./report.cjs");

function addFile(file) {
  const project = file.displayName && file.displayName.name;
  for (const test of file.testResults) {
    report.add({
      names: [project, ...test.ancestorTitles, test.title],
      file: file.testFilePath,
      outcome: test.status === "passed" || test.status === "failed" ? test.status : "skipped",
      durationMs: test.duration,
      message: (test.failureMessages || []).map((stack) => report.describe({ stack })).join("\n"),
    });
  }
  if (file.testExecError && file.numFailingTests === 0) {
    report.add({ names: [], file: file.testFilePath, outcome: "failed", message: report.describe(file.testExecError) });
  }
}

// Jest's scheduler adds each file's result to its totals with this function, whichever reporters there are.
module.exports = (loaded) => {
  const original = loaded.exports;
  const addResult = (totals, file) => {
    original.addResult(totals, file);
    report.attempt(() => {
      addFile(file);
      const ended = totals.numPassedTestSuites + totals.numFailedTestSuites + totals.numPendingTestSuites;
      if (ended >= totals.numTotalTestSuites) report.finish();
    });
  };
  // The totals are made before any worker starts.
  const makeEmptyAggregatedTestResult = () => {
    if (!report.attempt(() => report.begin("jest"))) loaded.exports.addResult = original.addResult;
    return original.makeEmptyAggregatedTestResult();
  };
  loaded.exports = Object.assign({ __esModule: true }, original, { addResult, makeEmptyAggregatedTestResult });
};
