import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { commandsOf } from "./support/help.mjs";
import { binary, top } from "./support/proofgate.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";

const root = scratchFolder("root");
const work = writeFiles(scratchFolder("work"), { "receipt.json": "{}" });
const env = { PATH: `${root}/usr/bin:${process.env.PATH}`, HOME: scratchFolder("user"), LANG: "C.UTF-8" };
const run = (program, ...args) => execFileSync(program, args, { env, cwd: work, encoding: "utf8", stdio: "pipe" });
const filesIn = (folder) => run("find", folder, "-type", "f", "-printf", "%P\n").split("\n").sort();

assert.equal(binary, join(top, "build/proofgate"), "scripts/package takes only the release build");
const packaged = spawnSync(join(top, "scripts/package"), { encoding: "utf8" });
assert.match(packaged.stdout, /\.deb$/m, packaged.stderr);
const [deb, archive] = packaged.stdout.trim().split("\n").map((file) => join(top, file));
const isOldestBuilder = run("getconf", "GNU_LIBC_VERSION") === "glibc 2.36\n";
run("dpkg-deb", "--extract", deb, root);

const commands = commandsOf((args) => run("proofgate", ...args));

test("the package depends on every library that the binary names, linked or loaded later", () => {
  const depends = run("dpkg-deb", "--field", deb, "Depends").split(/[\s,]+/);
  const libraries = new Set(readFileSync(join(root, "usr/bin/proofgate"), "latin1").match(/\blib[\w+-]+\.so\.\d+/g));
  assert.ok(libraries.has("libcurl.so.4") && libraries.has("libc.so.6"));
  // The first only stands in for libcurl.so.4.
  assert.ok(libraries.delete("libcurl-gnutls.so.4"));
  const installed = run("dpkg-query", "--search", ...[...libraries].map((library) => `*/${library}`)).split("\n");
  for (const library of libraries) {
    const owners = installed.filter((line) => line.endsWith(`/${library}`)).map((line) => line.split(/(?:t64)?:/)[0]);
    assert.ok(owners.some((owner) => depends.includes(owner)), `${library} is in ${owners}`);
  }
});

test("the licences of what is compiled in come along", () => {
  const licence = (name) => readFileSync(join(root, "usr/share/doc/proofgate/licences", name), "utf8");
  assert.match(licence("libseccomp-dev"), /LGPL-2\.1/);
  assert.match(licence("common-licenses/LGPL-2.1"), /LESSER GENERAL PUBLIC LICENSE/);
  assert.match(licence("libfmt-dev"), /Permission is hereby granted/);
  assert.match(licence("web/@fontsource-variable/geist/LICENSE"), /Open Font License/);
});

test("Debian 12 gives an archive of the same files, and a later system says where to make one", () => {
  if (!isOldestBuilder) {
    assert.deepEqual([packaged.status, archive], [1, undefined]);
    assert.match(packaged.stderr, /of glibc 2\.\d+[^]*package on Debian 12/);
    // A build that is cached alone, as for a workflow, runs without the packages that built it.
    assert.doesNotMatch(packaged.stderr, / links lib/);
    return;
  }
  assert.equal(packaged.status, 0, packaged.stderr);
  const unpacked = scratchFolder("archive");
  run("tar", "--extract", "--strip-components=1", "--file", archive, "--directory", unpacked);
  assert.deepEqual(filesIn(unpacked), filesIn(join(root, "usr")));
});

test("a program that needs another library or a later glibc is not portable", () => {
  const complaint = (call, ...flags) => {
    const folder = writeFiles(scratchFolder(), { "main.cpp": `#include <cstdlib>\n#include <yaml.h>\nint main() { ${call}; }` });
    run("g++", join(folder, "main.cpp"), "-o", join(folder, "main"), "-Wl,--as-needed", ...flags);
    const { status, stderr } = spawnSync(join(top, "packaging/check-portable"), ["./main"], { cwd: folder, encoding: "utf8" });
    return [status, stderr];
  };
  assert.deepEqual(complaint("rand()"), [0, ""]);
  assert.deepEqual(complaint("arc4random()"), [1, "./main calls arc4random of glibc 2.36, and has to run on 2.34.\n"]);
  assert.deepEqual(complaint("yaml_get_version_string()", "-lyaml"), [1, "./main links libyaml-0.so.2, which not every system has.\n"]);
});

test("a system too old to build is told so, before its package manager is called", () => {
  const programs = writeFiles(scratchFolder("bin"), {
    getconf: "#!/bin/sh\necho glibc 2.35\n",
    "apt-get": "#!/bin/sh\ntouch called\n",
    "dpkg-query": "#!/bin/sh\n",
  });
  run("chmod", "-R", "+x", programs);
  const setup = spawnSync(join(top, "scripts/setup"), { cwd: programs, env: { PATH: `${programs}:/usr/bin` }, encoding: "utf8" });
  assert.deepEqual([setup.status, existsSync(join(programs, "called"))], [3, false]);
  assert.match(setup.stderr, /glibc 2\.35\) is too old[^]*The archive/);
});

const needsDebian12 = !(isOldestBuilder && process.getuid() === 0) && "it takes root, on Debian 12";
test("the archive and the .deb work in a fresh Debian 13, for root and for an ordinary user", { skip: needsDebian12 }, () => {
  const tried = spawnSync(join(top, "scripts/test-on-debian"), ["trixie", "packages"], { encoding: "utf8" });
  assert.equal(tried.status, 0, tried.stdout + tried.stderr);
  assert.equal(tried.stdout.match(/verify: PASS/g).length, 4);
});

test("cmake --install lays out the same files", () => {
  const prefix = scratchFolder("prefix");
  run("cmake", "--install", join(top, "build"), "--prefix", prefix);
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
