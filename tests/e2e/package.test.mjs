import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { commandsOf } from "./support/help.mjs";
import { binary, top } from "./support/proofgate.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";

const output = scratchFolder("output");
const root = scratchFolder("root");
const work = writeFiles(scratchFolder("work"), { "receipt.json": "{}" });
const env = { PATH: `${root}/usr/bin:${process.env.PATH}`, HOME: scratchFolder("user"), LANG: "C.UTF-8" };
const run = (program, ...args) => execFileSync(program, args, { env, cwd: work, encoding: "utf8", stdio: "pipe" });
const filesIn = (folder) => run("find", folder, "-type", "f", "-printf", "%P\n").split("\n").sort();

run("cpack", "--config", join(dirname(binary), "CPackConfig.cmake"), "-B", output);
const deb = join(output, readdirSync(output).find((name) => name.endsWith(".deb")));
run("dpkg-deb", "--extract", deb, root);

const commands = commandsOf((args) => run("proofgate", ...args));

test("the package depends on every library that the binary names, linked or loaded later", () => {
  const depends = run("dpkg-deb", "--field", deb, "Depends").split(/[\s,]+/);
  const libraries = new Set(readFileSync(join(root, "usr/bin/proofgate"), "latin1").match(/\blib[\w+-]+\.so\.\d+/g));
  assert.ok(libraries.has("libcurl.so.4") && libraries.has("libsodium.so.23"));
  const installed = run("dpkg-query", "--search", ...[...libraries].map((library) => `*/${library}`)).split("\n");
  for (const library of libraries) {
    const owners = installed.filter((line) => line.endsWith(`/${library}`)).map((line) => line.split(":")[0]);
    assert.ok(owners.some((owner) => depends.includes(owner)), `${library} is in ${owners}`);
  }
});

test("cmake --install lays out the same files", () => {
  const prefix = scratchFolder("prefix");
  run("cmake", "--install", dirname(binary), "--prefix", prefix);
  assert.deepEqual(filesIn(prefix), filesIn(join(root, "usr")));
  assert.equal(run(join(prefix, "bin/proofgate"), "--version"), `proofgate ${run("dpkg-deb", "--field", deb, "Version")}`);
});

test("the man page and the completions have every command and flag that --help has", () => {
  const page = spawnSync("groff", ["-ww", "-man", "-Tascii", "-P-cbou", "-rLL=200n"], {
    input: run("zcat", join(root, "usr/share/man/man1/proofgate.1.gz")),
    encoding: "utf8",
  });
  assert.deepEqual([page.status, page.stderr], [0, ""]);
  const sections = page.stdout.split(/^ {3}proofgate /m).slice(1);
  assert.equal(sections.length, commands.length);
  for (const [index, { words, flags }] of commands.entries()) {
    assert.ok(sections[index].startsWith(words.join(" ")), sections[index]);
    const described = sections[index].match(/(?<=^ {7})--[\w-]+/gm) ?? [];
    assert.deepEqual([...described, "--help", "--json"].sort(), flags.toSorted());
    assert.deepEqual(run("proofgate", "complete", "--", ...words, "--").match(/^\S+/gm).sort(), flags.toSorted());
  }
});

/** Types the line and a tab into a real shell on a terminal, and returns what that makes of it. */
const typeInto = `
  zmodload zsh/zpty
  zpty shell $1
  zpty -w shell "$2; echo RE''ADY"
  zpty -r shell seen '*READY*'
  for line in $@[3,-1]; do
    zpty -w shell "$line"$'\\t\\C-aecho BE""GIN \\C-e EN""D'
    zpty -r shell seen '*BEGIN*END*'
    print -r -- \${\${seen##*BEGIN }%% END*}
  done`;
const typed = {
  "proofgate veri": "proofgate verify",
  "proofgate keys ro": "proofgate keys rotate",
  "proofgate verify . --twi": "proofgate verify . --twice",
  "proofgate setup --ssh box wi": "proofgate setup --ssh box windsurf",
  "proofgate check rec": "proofgate check receipt.json",
};
const shells = {
  "bash --norc": `source ${root}/usr/share/bash-completion/completions/proofgate`,
  "zsh -f": `bindkey -e; fpath+=${root}/usr/share/zsh/vendor-completions; autoload compinit; compinit -uD`,
};
for (const [shell, start] of Object.entries(shells)) {
  test(`${shell} completes commands, flags, values and files`, () => {
    const lines = run("timeout", "120", "env", "TERM=vt100", "zsh", "-fc", typeInto, "zsh", shell, start, ...Object.keys(typed));
    assert.deepEqual(lines.trim().split("\n"), Object.values(typed));
  });
}

test("fish completes commands, flags, values and files", () => {
  const script = `source ${root}/usr/share/fish/vendor_completions.d/proofgate.fish; for line in $argv; complete -C $line; end`;
  const offered = run("fish", "--no-config", "-c", script, ...Object.keys(typed)).match(/^\S+/gm);
  assert.deepEqual(offered, Object.values(typed).map((line) => line.split(" ").at(-1)));
});

test("the units and the container files start commands that exist, with flags that those take", () => {
  const text = ["systemd/proofgate-server.service", "systemd/proofgate-worker.service", "container/Containerfile", "container/compose.yaml"]
    .map((file) => readFileSync(join(top, "packaging", file), "utf8"))
    .join("\n");
  const lines = text.match(/(?<=^ExecStart=proofgate |^CMD | command: ).*/gm);
  assert.equal(lines.length, 6);
  for (const line of lines) {
    const given = line.match(/[^\s,"[\]]+/g);
    const command = commands.find(({ words }) => words.every((word, index) => given[index] === word));
    assert.ok(command, line);
    for (const flag of given.filter((word) => word.startsWith("--"))) assert.ok(command.flags.includes(flag), line);
  }
});
