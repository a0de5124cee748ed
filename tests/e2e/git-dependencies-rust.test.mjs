import assert from "node:assert/strict";
import test from "node:test";
import { publishTwice, signedCommits } from "./support/git-dependency.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { repository } from "./support/repository.mjs";
import { manifest } from "./support/rust-project.mjs";

const proofgate = new Proofgate();
const { url, first, second } = publishTwice(proofgate, "crates", (version) => ({
  "Cargo.toml": '[workspace]\nmembers = ["alpha"]\n',
  "alpha/Cargo.toml": manifest("alpha"),
  "alpha/src/lib.rs": `pub const VERSION: &str = "${version}";\n`,
}));
const crate = (address, version, more = {}) =>
  repository({
    "Cargo.toml": manifest("app", `[lib]\ndoctest = false\n[dependencies]\nalpha = { git = "${address}", branch = "main" }\n`),
    "src/lib.rs": `#[test]\nfn version() {\n    assert_eq!(alpha::VERSION, "${version}");\n}\n`,
    ...more,
  });

test("Cargo.lock holds a branch at its commit, through a mirror's URL", async () => {
  const lock = `version = 3\n\n[[package]]\nname = "alpha"\nversion = "0.1.0"\nsource = "git+${url}.git?branch=main#${first}"\n\n[[package]]\nname = "app"\nversion = "0.1.0"\ndependencies = [\n "alpha",\n]\n`;
  const env = { PROOFGATE_GIT_MIRROR: `file://${proofgate.mirror}` };
  const run = await proofgate.verify(crate(`${url}.git`, "1.0.0", { "Cargo.lock": lock }), "PASS", [], { env });
  assert.deepEqual([run.findings, await signedCommits(proofgate, run)], [[], [`${url}#${first}`]]);
});

test("without it the branch is signed as unpinned, and another host is refused", async () => {
  const run = await proofgate.verify(crate("ssh://git@github.com/acme/crates", "2.0.0"), "PASS");
  assert.deepEqual([run.findings, await signedCommits(proofgate, run)], [["DEPENDENCIES_UNPINNED"], [`${url}#${second}`]]);
  assert.equal((await proofgate.verify(crate("https://example.invalid/acme/crates", ""), "INCONCLUSIVE")).report.reasonCode, "NON_REGISTRY_DEPENDENCY");
});
