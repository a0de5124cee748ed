"use strict";
const report = require("./report.cjs");

const outcomes = { expected: "passed", flaky: "passed", unexpected: "failed", skipped: "skipped" };

function addTest(test) {
  // The root, the project, the file, then its suites and itself.
  const [, project, , ...titles] = test.titlePath();
  const { duration, errors = [] } = test.results[test.results.length - 1] || {};
  const outcome = outcomes[test.outcome()];
  const message = outcome === "failed" ? errors.map(report.describe).join("\n") || "It was expected to fail." : "";
  report.add({ names: [project, ...titles], file: test.location.file, outcome, durationMs: duration, message });
}

function reporter() {
  let tests = [];
  const errors = [];
  delete process.env.PW_TEST_REPORTER;
  report.hideFromTests();
  return {
    printsToStdio: () => false,
    onBegin: (config, suite) => void (tests = suite.allTests()),
    onError: (error) => void errors.push(error),
    onEnd: () =>
      report.attempt(() => {
        if (!report.begin("playwright")) return;
        tests.forEach(addTest);
        // A file that could not be loaded has no tests to fail.
        for (const error of tests.length === 0 ? errors.filter(({ location }) => location) : []) {
          report.add({ names: [], file: error.location.file, outcome: "failed", message: report.describe(error) });
        }
        report.finish();
      }),
  };
}

// Playwright adds the reporter that this variable names to the project's own.
exports.attach = () => {
  if (process.argv[2] === "test" && !process.env.PW_TEST_REPORTER) process.env.PW_TEST_REPORTER = __filename;
};
exports.default = reporter;
