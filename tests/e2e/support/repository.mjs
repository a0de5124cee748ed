import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { scratchFolder, writeFiles } from "./scratch.mjs";

export function git(folder, ...args) {
  const identity = ["-c", "user.name=Proofgate tests", "-c", "user.email=tests@example.invalid"];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null" };
  return execFileSync("git", [...identity, ...args], { cwd: folder, env, encoding: "utf8" }).trim();
}

/** Writes the files, commits everything and returns the commit's id. */
export function commit(folder, files = {}) {
  writeFiles(folder, files);
  git(folder, "add", "--all", "--force");
  git(folder, "commit", "--quiet", "--allow-empty", "--message", "Change");
  return git(folder, "rev-parse", "HEAD");
}

/** A repository with one commit on main. For a mirror, pass `${mirror}/OWNER/NAME` as the folder. */
export function repository(files, folder = scratchFolder("project")) {
  mkdirSync(folder, { recursive: true });
  git(folder, "init", "--quiet", "--initial-branch=main");
  commit(folder, files);
  return folder;
}

/** The files of an npm project with these scripts and no dependencies. */
export function project(scripts, files = {}, manifest = {}) {
  return {
    "package.json": { name: "sample", version: "1.0.0", scripts, ...manifest },
    "package-lock.json": { name: "sample", lockfileVersion: 3, packages: { "": { name: "sample" } } },
    ...files,
  };
}

/** A project whose one node:test test passes, or fails. */
export function testedProject({ passes = true } = {}) {
  const source = `require("node:test")("adds", () => require("node:assert").equal(1 + 1, ${passes ? 2 : 3}));\n`;
  return project({ build: "mkdir -p dist && cp sum.test.js dist/sum.txt", test: "node --test" }, { "sum.test.js": source });
}
