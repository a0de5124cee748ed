// The manual against the tree and the binary.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { commandsOf } from "./support/help.mjs";
import { binary, top } from "./support/proofgate.mjs";

const names = ["README.md", ...readdirSync(join(top, "docs")).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)];
const pages = new Map(names.map((name) => [name, readFileSync(join(top, name), "utf8")]));
const commands = commandsOf((args) => execFileSync(binary, args, { encoding: "utf8" }));

const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const proseOf = (text) => text.replace(/^ *```[^]*?^ *```/gm, "");
const spansOf = (text) => captures(proseOf(text), /`([^`\n]+)`/g);
const linksOf = (text) => captures(proseOf(text), /\]\(([^)\s]+)\)/g).filter((link) => !/^\w+:/.test(link));
/** As GitHub makes them from headings. */
const anchorsOf = (text) => captures(proseOf(text), /^#+ (.+)/gm).map((title) => title.toLowerCase().replace(/[^\w\- ]/g, "").replaceAll(" ", "-"));

/** Fails with each item of a page that `holds` refuses. */
function assertOnEveryPage(itemsOf, holds) {
  const items = [...pages].flatMap(([page, text]) => itemsOf(text).map((item) => ({ page, item })));
  assert.notEqual(items.length, 0);
  assert.deepEqual(items.filter(({ page, item }) => !holds(item, page)), []);
}

test("every link leads to a file, and to a heading in it", () => {
  assertOnEveryPage(linksOf, (link, page) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return anchor ? anchorsOf(pages.get(target) ?? "").includes(anchor) : existsSync(join(top, target));
  });
});

test("the README links to every page", () => {
  const linked = ["README.md", ...linksOf(pages.get("README.md")).map((link) => link.split("#")[0])];
  assert.deepEqual(names.filter((name) => !linked.includes(name)), []);
});

test("every path into the repository exists", () => {
  const pathsOf = (text) => captures(text, /(?<=[\s`(])((?:bench|examples|packaging|scripts|skills|src\/[a-z]+|tests\/(?:cases|e2e|fuzz))\/[\w./-]*\w)(?=[\s`)])/g);
  assertOnEveryPage(pathsOf, (path) => path.includes("NAME") || existsSync(join(top, path)));
});

/** Whether the words are a command, or a group of them, and the flags are its own. */
function isUsage(line) {
  const given = line.replace(/'[^']*'|"[^"]*"/g, "TEXT").split(/ (?:--|#|&&|\|(?! *--)|>) /)[0];
  const typed = given.split(" ");
  const meant = commands.filter(({ words }) => words.every((word, index) => word === typed[index] || (index > 0 && !typed[index])));
  return meant.some(({ flags }) => captures(given, /(--[a-z][\w-]*)/g).every((flag) => flags.includes(flag)));
}

test("every command line has a command that exists, with flags that it takes", () => {
  const linesOf = (text) => {
    const scripts = captures(text, /^ *```(?:sh|console)\n([^]*?)^ *```/gm).join("").replace(/\\\n */g, "");
    return captures([scripts, ...spansOf(text)].join("\n"), /(?:^|^\$ |\$\(|[|&] |=\S+ |^ +)(?:proofgate|scripts\/run) ([a-z].*)/gm);
  };
  assertOnEveryPage(linesOf, isUsage);
});

test("the table of commands has each of them, and no flag that it lacks", () => {
  const usages = captures(pages.get("docs/cli.md"), /^\| (`.+?) \| /gm).map(spansOf);
  const missing = commands.filter(({ words }) => !usages.some((row) => words.every((word) => row.join(" ").split(" ").includes(word))));
  assert.deepEqual(missing.map(({ words }) => words.join(" ")).sort(), ["complete", "manual"]);
  assert.deepEqual(usages.flat().filter((usage) => usage.includes("--") && !isUsage(usage.replaceAll("\\|", ""))), []);
});
