// Writes one process's results into the folder that PROOFGATE_REPORTS names.
"use strict";
const { openSync, writeSync } = require("fs");
const { join, relative, resolve } = require("path");

// Tests may replace any of these.
const { stringify } = JSON;
const bytesOf = Buffer.from.bind(Buffer);
const folder = process.env.PROOFGATE_REPORTS;
const top = process.env.PROOFGATE_WORK;
// In a run for a proof: the test files that are wanted, or an empty list for all.
const trial = process.env.PROOFGATE_TRIAL && JSON.parse(process.env.PROOFGATE_TRIAL).map((file) => join(top, file));

let owner;
let descriptor;
let held = [];

exports.isWanted = Boolean(folder);
// Then no failure should keep later tests from running.
exports.isTrial = Boolean(trial);
exports.selection = trial && trial.length > 0 ? trial : undefined;

// A runner that has changed past recognition must still run. Its output is then read as text.
exports.attempt = (work) => {
  try {
    return work();
  } catch {
    return undefined;
  }
};

// Tests get the environment that they would have had. So a runner that a test starts, maybe to see it fail, is not heard.
exports.hideFromTests = () => {
  const { env } = process;
  const preload = `--require=${join(__dirname, "preload.cjs")}`;
  if (env.NODE_OPTIONS === preload) delete env.NODE_OPTIONS;
  if (env.NODE_OPTIONS) env.NODE_OPTIONS = env.NODE_OPTIONS.replace(` ${preload}`, "").replace(preload, "");
  if (env.PATH) env.PATH = env.PATH.replace(`${join(__dirname, "bin")}:`, "");
  delete env.PROOFGATE_REPORTS;
  delete env.PROOFGATE_WORK;
  delete env.PROOFGATE_TRIAL;
};

// Whether this runner is the process's first, and so the one to be heard.
exports.begin = (runner, extension = "jsonl") => {
  if (owner === undefined) {
    owner = runner;
    exports.hideFromTests();
    descriptor = openSync(join(folder, `${process.hrtime().join("-")}-${process.pid}.${extension}`), "a");
    process.on("exit", (code) => code !== 0 && exports.finish());
  }
  return owner === runner;
};

exports.write = (text) => {
  const bytes = bytesOf(text);
  for (let done = 0; done < bytes.length; ) done += writeSync(descriptor, bytes, done);
};

// Only failures are written at once: a run that a test cuts short with exit code 0 has passed nothing.
exports.add = ({ names, file, outcome, durationMs, message }) => {
  const path = file ? relative(top, resolve(top, String(file).replace(/^file:\/\//, ""))) : "";
  const name = names.filter(Boolean).join(" > ") || path;
  const line = `${stringify({ name, file: path, outcome, durationMs, message: message && message.slice(0, 8000) })}\n`;
  if (outcome === "failed") exports.write(line);
  else held.push(line);
};

exports.finish = () => {
  exports.write(held.join(""));
  held = [];
};

// The message, and where it was thrown. Frames of Node and of packages say nothing about the test.
exports.describe = (error) => {
  if (!error || typeof error !== "object") return error === undefined ? "" : String(error);
  const message = String(error.message || "");
  const stack = String(error.stack || "");
  const text = stack.includes(message) ? stack : `${message}\n${stack}`;
  const isForeign = (line) => /^\s+at .*(node_modules\/|node:|\(internal\/|<anonymous>\)$)/.test(line);
  return text.split("\n").filter((line) => !isForeign(line)).join("\n");
};
