"use strict";
const { join } = require("path");
const report = require("./report.cjs");

const messageOf = (errors) => errors.map((error) => [report.describe(error), error.diff].filter(Boolean).join("\n")).join("\n");

// Returns whether a failure was added. A file or a suite is one only if it failed by itself, as in a hook.
function addTask(task, names, file) {
  const { state, duration: durationMs, errors = [] } = task.result || {};
  const add = (outcome) => report.add({ names, file, outcome, durationMs, message: outcome === "failed" ? messageOf(errors) : "" });
  if (!task.tasks) {
    add(state === "pass" ? "passed" : state === "fail" ? "failed" : "skipped");
  } else if (task.tasks.filter((child) => addTask(child, names.concat(child.name), file)).length > 0) {
    return true;
  } else if (state === "fail") {
    add("failed");
  }
  return state === "fail";
}

function reporterFor(vitest) {
  let isWritten = false;
  const write = () =>
    report.attempt(() => {
      if (isWritten || !report.begin("vitest")) return;
      isWritten = true;
      for (const file of vitest.state.getFiles()) addTask(file, [file.projectName], file.filepath);
      report.finish();
    });
  // The name before release 3, and the one since.
  return { onFinished: write, onTestRunEnd: write };
}

// Files that are named on the command line would add to the script's own filters, so what those found is narrowed.
function select(vitest) {
  // A method of its own class since release 3.
  const owner = vitest.specifications || vitest;
  const { filterTestsBySource } = owner;
  if (!filterTestsBySource) return;
  owner.filterTestsBySource = function (found) {
    return filterTestsBySource.call(this, found.filter((each) => report.selection.includes(each.moduleId || each[1])));
  };
  // The files may all be another command's.
  vitest.config.passWithNoTests = true;
}

// `--reporter` would replace the project's own reporters. So ours joins them when the first of them starts.
exports.attach = async (folder) => {
  report.hideFromTests();
  const entry = require(join(folder, "package.json")).exports["./reporters"] ? "reporters" : "node";
  const { ReportersMap } = await import(join(folder, `dist/${entry}.js`));
  let hasJoined = false;
  for (const { prototype } of new Set(Object.values(ReportersMap))) {
    const { onInit } = prototype;
    prototype.onInit = function (vitest) {
      if (!hasJoined) report.attempt(() => vitest.reporters.push(reporterFor(vitest)));
      if (!hasJoined && report.selection) report.attempt(() => select(vitest));
      if (report.isTrial) report.attempt(() => [vitest, ...(vitest.projects || [])].forEach(({ config }) => (config.bail = 0)));
      hasJoined = true;
      return onInit && onInit.apply(this, arguments);
    };
  }
};
