import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { symlinkSync, truncateSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import test from "node:test";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { project, repository } from "./support/repository.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";
import { sha256 } from "./support/signatures.mjs";

const [major, minor] = process.versions.node.split(".").map(Number);
const which = (program) => spawnSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).stdout.trim();
const onNode = (version, files, manifest) =>
  repository(project({ test: `node --version | grep ^v${version} && npm run env >/dev/null` }, files, manifest));

const prefix = dirname(dirname(process.execPath));
// conda-forge's Node, which a bare machine may run these tests on, brings shared libraries of its own.
const ownLibraries = [...execFileSync("ldd", [process.execPath], { encoding: "utf8" }).matchAll(/=> (\/.*) \(/g)]
  .map(([, path]) => relative(prefix, path))
  .filter((path) => !path.startsWith(".."));

/** A PATH with what Proofgate needs of a bare machine, and these programs. */
function pathWith(...more) {
  const folder = scratchFolder("bin");
  for (const program of ["git", "bwrap", "tar", "gzip", ...more]) symlinkSync(which(program), join(folder, program));
  return folder;
}

/** Node's download site, with the Node that runs these tests as its one release. */
async function distributionSite() {
  const name = `node-${process.version}-linux-${process.arch}`;
  const parts = ["bin/node", "include/node", "lib/node_modules/npm", ...ownLibraries];
  const tar = ["-c", "--dereference", "--use-compress-program=gzip -1", `--transform=s,^,${name}/,S`, ...parts];
  const archive = execFileSync("tar", tar, { cwd: prefix, maxBuffer: 1 << 30 });
  const site = await listen((request, response) => {
    if (site.isBehindPortal) return response.end("<html>Sign in</html>");
    const body = {
      "/index.json": JSON.stringify([{ version: process.version, files: [`linux-${process.arch}`] }]),
      [`/${process.version}/${name}.tar.gz`]: archive,
      [`/${process.version}/SHASUMS256.txt`]: `${site.checksum}  ${name}.tar.gz\n`,
    }[request.url];
    response.writeHead(body ? 200 : 404).end(body);
  });
  site.checksum = sha256(archive);
  return site;
}

const notSelfContained = ownLibraries.length > 0 && "this Node needs libraries of its own, so it does not count as installed";

test("an installed Node that fits is used, and a pin outranks engines", { skip: notSelfContained }, async () => {
  const proofgate = new Proofgate({ env: { PATH: pathWith("node", "npm") } });
  await proofgate.verify(onNode(major, {}, { engines: { node: `^${major}.${minor} || >=99` } }), "PASS");
  await proofgate.verify(onNode(major, { ".node-version": `${major}\n` }, { engines: { node: "99" } }), "PASS");

  const run = await proofgate.verify(onNode(major, { ".nvmrc": `${major}.0.0` }), "PASS");
  assert.match(checkOf(run, "sandbox").summary, /\.nvmrc says \d+\.0\.0, which cannot be had here/);
});

test("a Node that cannot be had is INCONCLUSIVE, and never FAIL", async () => {
  const proofgate = new Proofgate({ env: { PATH: pathWith("node", "npm") } });
  for (const folder of [onNode(99, { ".nvmrc": "99" }), onNode(99, { ".nvmrc": "banana" }), onNode(99, {}, { engines: { node: ">=99" } })]) {
    assert.equal((await proofgate.verify(folder, "INCONCLUSIVE")).report.reasonCode, "RUNTIME_UNAVAILABLE");
  }
});

test("with no Node at all, the official distribution is downloaded, checked, and replaced when damaged", async () => {
  const site = await distributionSite();
  const proofgate = new Proofgate({ env: { PATH: pathWith(), NVM_DIR: scratchFolder(), NODEJS_ORG_MIRROR: site.url } });
  const folder = onNode(major, { ".nvmrc": `${major}` });

  site.isBehindPortal = true;
  assert.match(checkOf(await proofgate.verify(folder, "INCONCLUSIVE"), "sandbox").summary, /no list of releases/);
  site.isBehindPortal = false;
  const { checksum } = site;
  site.checksum = "0".repeat(64);
  assert.match(checkOf(await proofgate.verify(folder, "INCONCLUSIVE"), "sandbox").summary, /published checksum/);
  site.checksum = checksum;
  await proofgate.verify(folder, "PASS");
  truncateSync(join(proofgate.home, `cache/toolchains/node-${process.versions.node}/prefix/bin/node`));
  const downloaded = await proofgate.verify(folder, "PASS");
  site.close();
  assert.equal((await proofgate.verify(folder, "PASS")).report.runtimeImageDigest, downloaded.report.runtimeImageDigest);
});

test("another Node comes from conda-forge", { skip: !which("micromamba") && "micromamba is absent" }, async () => {
  const proofgate = new Proofgate();
  const [wanted, pin] = major === 22 ? [20, "lts/iron"] : [22, "lts/jod"];
  const other = await proofgate.verify(onNode(wanted, { ".nvmrc": pin }), "PASS");
  // Its own npm is 10, and the commit pins none.
  assert.match(checkOf(other, "sandbox").summary, /npm 11\./);
  const installed = await proofgate.verify(onNode(major, { ".nvmrc": `${major}` }), "PASS");
  assert.notEqual(other.report.runtimeImageDigest, installed.report.runtimeImageDigest);
});
