// Loaded into each Node process of a test script. Where it finds a test runner, it listens to that runner's own results,
// and changes neither its arguments nor its output, but for what a proof selects. These files run on old releases of Node too.
"use strict";
const { realpathSync } = require("fs");
const Module = require("module");
const { resolve } = require("path");
const { Readable } = require("stream");
const report = require("./report.cjs");

// Runners that are loaded as CommonJS, by whatever program.
const modules = [
  ["/node_modules/@jest/test-result/build/index.js", "./jest.cjs"],
  ["/node_modules/@jest/test-sequencer/build/index.js", "./jest_sequencer.cjs"],
  ["/node_modules/mocha/lib/runner.js", "./mocha.cjs"],
  ["/node_modules/tape/lib/results.js", "./tape.cjs"],
];

// Runners that are known by their own program.
const programs = new Map([
  ["vitest", "./vitest.cjs"],
  ["ava", "./ava.cjs"],
  ["tap", "./tap.cjs"],
  ["playwright", "./playwright.cjs"],
  ["@playwright/test", "./playwright.cjs"],
]);

function watchModules() {
  const load = Module.prototype.load;
  Module.prototype.load = function (file) {
    const loaded = load.apply(this, arguments);
    const known = modules.find(([ending]) => file.endsWith(ending));
    if (known) report.attempt(() => require(known[1])(this));
    return loaded;
  };
}

function watchProgram() {
  const [, folder, name] = /^(.*\/node_modules\/((?:@[^/]+\/)?[^/]+))\//.exec(realpathSync(process.argv[1])) || [];
  if (!programs.has(name)) return;
  const runMain = Module.runMain;
  Module.runMain = (...args) => {
    const start = () => process.nextTick(() => runMain.apply(Module, args));
    Promise.resolve().then(() => require(programs.get(name)).attach(folder)).then(start, start);
  };
}

// node:test gives its reporters' events to a stream that nothing else leads to.
function watchStreams() {
  const inherited = Object.getPrototypeOf(Readable.prototype);
  function emit(type, data) {
    if (typeof type === "string" && type.startsWith("test:")) report.attempt(() => require("./node_test.cjs")(this, type, data));
    return inherited.emit.apply(this, arguments);
  }
  Object.defineProperty(Readable.prototype, "emit", { value: emit, configurable: true, writable: true });
}

// `node --test` starts a process for each file. That of a file which is not wanted does nothing.
function selectTestFiles() {
  if (!report.selection || !process.execArgv.includes("--test")) return;
  const { prototype } = require("child_process").ChildProcess;
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const runsFile = options.envPairs.some((pair) => pair.startsWith("NODE_TEST_CONTEXT="));
    const isWanted = options.args.some((word) => report.selection.includes(resolve(word)));
    return spawn.call(this, runsFile && !isWanted ? Object.assign({}, options, { file: "/bin/true", args: ["true"] }) : options);
  };
}

if (process.env.NODE_TEST_CONTEXT) {
  // A file that `node --test` runs, and reports on.
  report.hideFromTests();
} else if (report.isWanted && require("worker_threads").isMainThread) {
  [watchModules, watchProgram, watchStreams, selectTestFiles].forEach(report.attempt);
}
