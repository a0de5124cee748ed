import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { git, project } from "./repository.mjs";
import { writeFiles } from "./scratch.mjs";

const source = `const test = require("node:test");
const { describe, it } = test;
test("adds", () => console.log('token: abc\\n{"secret": "abc", "n": 1}\\nAuthorization: Bearer abc'));
describe("sum", () => it("carries", () => require("node:assert").fail()));
`;

/** The very commit that release 0.1.0 verified for ../released/ignored-failure. Returns its id. */
export function ignoredFailure(folder) {
  mkdirSync(folder, { recursive: true });
  writeFiles(folder, project({ test: "node --test | cat" }, { "sum.test.js": source }));
  git(folder, "init", "--quiet", "--initial-branch=main");
  git(folder, "add", "--all");
  const person = "Proofgate tests <tests@example.invalid> 1790000000 +0000";
  const input = `tree ${git(folder, "write-tree")}\nauthor ${person}\ncommitter ${person}\n\nChange\n`;
  const id = execFileSync("git", ["hash-object", "-w", "-t", "commit", "--stdin"], { cwd: folder, input, encoding: "utf8" }).trim();
  git(folder, "update-ref", "HEAD", id);
  return id;
}
