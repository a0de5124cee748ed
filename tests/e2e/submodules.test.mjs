import assert from "node:assert/strict";
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { commit, git, project, repository } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";

const mirror = scratchFolder("mirror");
const proofgate = new Proofgate({ env: { PROOFGATE_GIT_MIRROR: mirror } });
const head = (folder) => git(folder, "rev-parse", "HEAD");
const recipe = (command) => ({ ".proofgate.toml": `[[projects]]\npath = "."\ntest = '''${command}'''\n` });
const declare = (path, url) => `[submodule "${path}"]\n\tpath = ${path}\n\turl = ${url}\n`;
const refusalOf = (run) => `${run.report.reasonCode}: ${checkOf(run, "repository").summary}`;

/** Commits these pins, from paths to commits. */
function pin(folder, pins) {
  for (const [path, id] of Object.entries(pins)) git(folder, "update-index", "--add", "--cacheinfo", `160000,${id},${path}`);
  git(folder, "commit", "--quiet", "--message", "Pin");
  return folder;
}
const publish = (name, files) => repository(files, join(mirror, "acme", name));

const inner = publish("inner", { "value.txt": "pinned\n" });
const innerPin = head(inner);
commit(inner, { "value.txt": "later\n" });
const libraryFiles = { "package.json": { name: "lib", version: "1.0.0", scripts: { test: "false" } }, "index.js": "exports.two = 2;\n" };
const library = pin(publish("lib", { ...libraryFiles, ".gitmodules": declare("deep/inner", "../inner.git") }), { "deep/inner": innerPin });
const readsInner = recipe("grep -x pinned lib/deep/inner/value.txt");

for (const [kind, address] of Object.entries({ folder: mirror, URL: `file://${mirror}` })) {
  test(`through a mirror ${kind}: nested submodules are checked out at their pins, and signed`, async () => {
    const clean = `test -z "$(git status --porcelain)" && git submodule update --init --recursive && test $(git -C lib rev-parse HEAD) = ${head(library)}`;
    const saved = '\uFEFF# ours\r\n\r\n[Submodule "a name"]\r\n  Path = "lib" ; here\r\n  URL = git@GitHub.com:acme/lib.git\r\n';
    pin(publish(`app-${kind}`, { ...recipe(`grep -x pinned lib/deep/inner/value.txt && ${clean}`), ".gitmodules": saved }), { lib: head(library) });
    const run = await proofgate.verify(`acme/app-${kind}`, "PASS", [], { env: { PROOFGATE_GIT_MIRROR: address } });
    assert.deepEqual(checkOf(run, "repository").summary.split("\n").slice(1), [
      `Submodule lib at ${head(library)}, from https://github.com/acme/lib`,
      `Submodule lib/deep/inner at ${innerPin}, from https://github.com/acme/inner`,
    ]);
    assert.deepEqual(run.projects.map(({ path }) => path), ["."]);
  });

  test(`through a mirror ${kind}: a repository or a commit that is not there is named`, async () => {
    for (const [name, id, words] of [["absent", innerPin, /acme\/absent/], ["inner", "1".repeat(40), /has no commit 1{40}/]]) {
      const folder = pin(repository({ ...readsInner, ".gitmodules": declare("lib", `https://github.com/acme/${name}`) }), { lib: id });
      const { json } = await proofgate.json(["inspect", folder], { env: { PROOFGATE_GIT_MIRROR: address } });
      assert.equal(json.reason, "SUBMODULES_UNSUPPORTED");
      assert.match(json.message, words);
    }
  });
}

test("a workspace may live in a submodule, under contract 1.0", async () => {
  const lock = { "": { name: "sample", workspaces: ["lib"] }, lib: { version: "1.0.0" }, "node_modules/lib": { resolved: "lib", link: true } };
  const files = project({ test: `node -e 'process.exit(require("lib").two - 2)'` }, { ".gitmodules": declare("lib", "../lib") }, { workspaces: ["lib"] });
  files["package-lock.json"].packages = lock;
  pin(publish("workspaces", files), { lib: head(library) });
  assert.equal((await proofgate.verify("acme/workspaces", "PASS")).report.contractVersion, "1.0");
});

test("a link is read across a submodule's edge, and a submodule can be named as a project", async () => {
  const shared = publish("recipes", { "recipe.toml": '[[projects]]\npath = "shared"\ntest = "test -f recipe.toml"\n' });
  const folder = repository({ ".gitmodules": declare("shared", "https://github.com/acme/recipes") });
  symlinkSync("shared/recipe.toml", join(folder, ".proofgate.toml"));
  commit(folder);
  const run = await proofgate.verify(pin(folder, { shared: head(shared) }), "PASS");
  assert.deepEqual(run.projects.map(({ path }) => path), ["shared"]);
});

test("another host is named and not contacted, unless its submodule is never to be updated", async () => {
  let requests = 0;
  const other = await listen((request, response) => response.end(String(++requests)));
  const files = (more) => ({ ...recipe('test -d lib && test -z "$(ls -A lib)"'), ".gitmodules": declare("lib", `${other.url}/acme/lib`) + more });
  const refused = await proofgate.verify(pin(repository(files("")), { lib: head(library) }), "INCONCLUSIVE");
  assert.match(refusalOf(refused), /^SUBMODULES_UNSUPPORTED: The submodule lib is on 127\.0\.0\.1/);
  const run = await proofgate.verify(pin(repository(files("\tupdate = none\n")), { lib: head(library) }), "PASS");
  assert.match(checkOf(run, "repository").summary, /Submodule lib is empty/);
  assert.equal(requests, 0);
});

test("a local repository's own copies serve, and no remote commit reaches a local path", async () => {
  const secret = repository({ "deep/inner/value.txt": "pinned\n" });
  const folder = publish("with-a-path", readsInner);
  git(folder, "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", secret, "lib");
  commit(folder);
  assert.match(checkOf(await proofgate.verify(folder, "PASS"), "repository").summary, /Submodule lib at \w{40}, from the local repository/);
  assert.match(refusalOf(await proofgate.verify("acme/with-a-path", "INCONCLUSIVE")), /^SUBMODULES_UNSUPPORTED: .* at a path/);

  for (const [at, url] of [`file://${secret}`, `../../../${"../".repeat(8)}${secret}`].entries()) {
    pin(publish(`escape-${at}`, { ...readsInner, ".gitmodules": declare("lib", url) }), { lib: head(secret) });
    assert.equal((await proofgate.json(["inspect", `acme/escape-${at}`])).json.reason, "SUBMODULES_UNSUPPORTED");
  }

  rmSync(join(folder, "lib"), { recursive: true });
  assert.equal((await proofgate.json(["inspect", folder])).json.supported, true);
  renameSync(join(folder, ".git/modules"), join(folder, ".git/gone"));
  assert.match((await proofgate.json(["inspect", folder])).json.message, /git submodule update --init/);
  git(folder, "clone", "--quiet", secret, "lib");
  assert.equal((await proofgate.json(["inspect", folder])).json.supported, true);
});

test("a pin with no URL, and a .gitmodules that git cannot read, are named", async () => {
  for (const [text, words] of [["", /no URL for it/], ["[submodule\n", /Mend \.gitmodules/]]) {
    const { json } = await proofgate.json(["inspect", pin(repository({ ...readsInner, ".gitmodules": text }), { lib: innerPin })]);
    assert.equal(json.reason, "SUBMODULES_UNSUPPORTED");
    assert.match(json.message, words);
  }
});

test("their files count toward the limits", async () => {
  const folder = pin(repository({ ...readsInner, ".gitmodules": declare("lib", "https://github.com/acme/lib") }), { lib: head(library) });
  const within = (files) => new Proofgate({ env: { PROOFGATE_GIT_MIRROR: mirror }, config: `[limits]\nrepository_files = ${files}\n` });
  assert.equal((await within(6).json(["inspect", folder])).json.supported, true);
  assert.equal((await within(5).verify(folder, "INCONCLUSIVE")).report.reasonCode, "FILE_COUNT_LIMIT_EXCEEDED");
});

test("--tests-from takes the tests of the other commit's pin", async () => {
  const cases = publish("cases", { "expected.txt": "right\n" });
  const files = { ...recipe("cmp answer.txt tests/cases/expected.txt"), ".gitmodules": declare("tests/cases", "https://github.com/acme/cases") };
  const folder = pin(repository({ ...files, "answer.txt": "right\n" }), { "tests/cases": head(cases) });
  const base = head(folder);
  commit(folder, { "answer.txt": "wrong\n" });
  pin(folder, { "tests/cases": commit(cases, { "expected.txt": "wrong\n" }) });
  await proofgate.verify(folder, "PASS");
  const run = await proofgate.verify(folder, "FAIL", ["--tests-from", base]);
  assert.match(checkOf(run, "test").summary, /differ/);
  assert.ok(run.findings.includes("TESTS_MODIFIED"));
});
