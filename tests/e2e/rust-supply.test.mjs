import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { machine } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { below } from "./support/projects.mjs";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { commit, repository } from "./support/repository.mjs";
import { manifest, withCargoLock } from "./support/rust-project.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";
import { sha256 } from "./support/signatures.mjs";

const archiveOf = (name, files) => execFileSync("tar", ["-cz", name], { cwd: writeFiles(scratchFolder(), below(name, files)) });
const token = "cio0123456789secret";

/** A sparse registry that wants the token. `crates` is from each name, of four letters or more, to its files. */
async function privateRegistry(crates) {
  const documents = new Map();
  const registry = await listen((request, response) => {
    registry.requests++;
    const found = request.headers.authorization === token && documents.get(request.url);
    response.writeHead(found ? 200 : found === false ? 401 : 404).end(found || "");
  });
  documents.set("/index/config.json", JSON.stringify({ dl: `${registry.url}/files/{prefix}/{crate}-{version}`, "auth-required": true }));
  for (const [name, files] of Object.entries(crates)) {
    const archive = archiveOf(`${name}-0.1.0`, { "Cargo.toml": manifest(name), ...files });
    const prefix = `${name.slice(0, 2)}/${name.slice(2, 4)}`;
    documents.set(`/index/${prefix}/${name}`, JSON.stringify({ name, vers: "0.1.0", deps: [], cksum: sha256(archive), features: {}, yanked: false }));
    documents.set(`/files/${prefix}/${name}-0.1.0`, archive);
  }
  return Object.assign(registry, { requests: 0, index: `sparse+${registry.url}/index/` });
}

const registry = await privateRegistry({
  answer: { "src/lib.rs": "pub const IT: u8 = 42;" },
  native: { "src/lib.rs": "", "build.rs": 'fn main() { panic!("libnative was not found") }' },
});
const proofgate = new Proofgate();
const user = (dependency) => ({
  "Cargo.toml": `${manifest("user")}[lib]\ndoctest = false\n[dependencies]\n${dependency}\n`,
  "src/lib.rs": "#[test] fn it() { assert_eq!(answer::IT, 42); }",
});
const cargoHome = (files) => ({ env: { CARGO_HOME: writeFiles(scratchFolder("cargo"), files) } });

test("a private registry gets its token, which no script, log or receipt does, and is asked only once", async () => {
  const config = `registry.global-credential-providers = ["cargo:token"]\nregistries.ours.index = "${registry.index}"\n`;
  const operator = cargoHome({ "config.toml": config, "credentials.toml": `registries.ours.token = "${token}"\n` });
  const files = await withCargoLock(user('answer = { version = "0.1", registry = "ours" }'), operator.env);
  const search = `grep -q ours $CARGO_HOME/config.toml && ! (env; cat $CARGO_HOME/*.toml) | grep ${token.slice(0, 8)}`;
  const folder = repository({ ...files, ".proofgate.toml": `[[projects]]\npath = "."\nbuild = '${search}'\n` });

  const unknown = await proofgate.verify(folder, "INCONCLUSIVE", [], cargoHome({}));
  assert.match(unknown.report.reasonCode + checkOf(unknown, "install").summary, /^NON_REGISTRY_DEPENDENCY.*registries\.ours/);
  const refused = await proofgate.verify(folder, "INCONCLUSIVE", [], cargoHome({ "config.toml": config }));
  assert.match(refused.report.reasonCode + checkOf(refused, "install").summary, /^REGISTRY_FAILURE.*401/);

  const run = await proofgate.verify(folder, "PASS", [], operator);
  assert.equal(run.tests.passed, 1);
  assert.ok(!(JSON.stringify(run) + (await proofgate.run(["logs", run.id])).stdout).includes(token));
  registry.requests = 0;
  commit(folder, { "src/lib.rs": "#[test] fn it() { assert_eq!(answer::IT, 41); }" });
  await proofgate.verify(folder, "FAIL", [], operator);
  assert.equal(registry.requests, 0);
});

test("the operator's mirror outranks the repository's, and a dependency that does not compile is not the commit's fault", async () => {
  const { env } = cargoHome({ "config.toml": `source.crates-io.replace-with = "ours"\nregistries.ours.index = "${registry.index}"\n` });
  const operator = { env: { ...env, CARGO_REGISTRIES_OURS_TOKEN: token } };
  const theirs = await listen((request, response) => response.writeHead(404).end((theirs.wasAsked = "yes")));
  const redirect = `source.crates-io.replace-with = "theirs"\nsource.theirs.registry = "sparse+${theirs.url}/"\n`;
  const run = await proofgate.verify(repository({ ...user('answer = "0.1"'), ".cargo/config.toml": redirect }), "PASS", [], operator);
  assert.deepEqual([run.findings, theirs.wasAsked], [["SETTINGS_DROPPED", "DEPENDENCIES_UNPINNED"], undefined]);

  const broken = await proofgate.verify(repository(user('answer = "0.1"\nnative = "0.1"')), "INCONCLUSIVE", [], operator);
  assert.match(broken.report.reasonCode + checkOf(broken, "build").summary, /^INSTALL_FAILED.*native v0\.1\.0/);
});

const vendored = {
  ...user('answer = "0.1"'),
  ".cargo/config.toml": 'source.crates-io.replace-with = "here"\nsource.here.directory = "vendor"\n',
  ...below("vendor/answer", { "Cargo.toml": manifest("answer"), "src/lib.rs": "pub const IT: u8 = 42;", ".cargo-checksum.json": { files: {} } }),
};

test("vendored crates need no registry", async () => {
  const run = await proofgate.verify(repository(vendored), "PASS");
  assert.deepEqual([run.tests.passed, run.findings], [1, []]);
});

/** Rust's download site. Packing a real toolchain would take a minute, so its programs only tell their version. */
async function distributionSite(versions) {
  const documents = new Map();
  const site = await listen((request, response) => response.writeHead(documents.has(request.url) ? 200 : 404).end(documents.get(request.url)));
  const host = `${machine()}-unknown-linux-gnu`;
  for (const [path, { version, isDamaged }] of Object.entries(versions)) {
    const packages = ["rustc", "cargo", "rust-std"].map((name) => {
      const file = `/dist/2026-01-31/${name}-${version}-${host}.tar.gz`;
      const archive = archiveOf(name, { components: `${name}\n`, [`${name}/bin/${name}`]: `#!/bin/sh\necho ${name} ${version}\n` });
      documents.set(file, isDamaged ? archiveOf(name, { components: "" }) : archive);
      return `[pkg.${name}]\nversion = "${version} (0 2026-01-31)"\n[pkg.${name}.target.${host}]\nurl = "https://example.invalid${file}"\nhash = "${sha256(archive)}"\n`;
    });
    documents.set(`/dist/${path}.toml`, packages.join(""));
  }
  return site;
}

test("a pinned toolchain is downloaded once, and only with the right checksum", async () => {
  const site = await distributionSite({
    "channel-rust-1.70": { version: "1.70.2" },
    "channel-rust-1.70.2": { version: "1.70.2" },
    "channel-rust-1.71.0": { version: "1.71.0", isDamaged: true },
    "2026-01-31/channel-rust-nightly": { version: "1.95.0-nightly" },
  });
  const bare = scratchFolder("bin");
  for (const program of ["git", "bwrap", "tar", "gzip"]) symlinkSync(execFileSync("which", [program], { encoding: "utf8" }).trim(), join(bare, program));
  const env = { PATH: bare, RUSTUP_HOME: scratchFolder(), RUSTUP_DIST_SERVER: site.url };
  const pinned = (channel, version) =>
    repository({ ...vendored, "rust-toolchain": `${channel}\n`, ".proofgate.toml": `[[projects]]\npath = "."\ntest = "cargo | grep ${version}"\n` });
  const runtimeOf = async (source, verdict, more) => checkOf(await proofgate.verify(source, verdict, [], { env: { ...env, ...more } }), "sandbox").summary;

  assert.match(await runtimeOf(pinned("1.70", "1.70.2"), "PASS"), /^Rust 1\.70\.2/);
  assert.match(await runtimeOf(pinned("1.70.2", "1.70.2"), "PASS", { RUSTUP_DIST_SERVER: "file:///no-downloads" }), /^Rust 1\.70\.2/);
  assert.match(await runtimeOf(pinned("1.71.0"), "INCONCLUSIVE"), /does not match its published checksum/);
  assert.match(await runtimeOf(pinned("nightly-2026-01-31", "nightly"), "PASS"), /^Rust 1\.95\.0 \(nightly-2026-01-31\)/);
  assert.match(await runtimeOf(pinned("nightly-2020-01-01"), "INCONCLUSIVE"), /asks for nightly-2020-01-01.*Install it with rustup/);
});
