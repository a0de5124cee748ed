// Runs an install script of the package in this folder under Plug'n'Play, with its dependencies' programs in PATH.
// Usage: node --require .pnp.cjs pnp_script.cjs TEXT
"use strict";
const { spawnSync } = require("child_process");
const { existsSync, mkdtempSync, readFileSync, writeFileSync } = require("fs");
const { findPnpApi } = require("module");
const { basename, join } = require("path");

const here = `${process.cwd()}/`;
const pnp = findPnpApi(here);
const programs = mkdtempSync("/tmp/programs-");
const quoted = (text) => `'${text.replace(/'/g, "'\\''")}'`;

for (const [name, reference] of pnp.getPackageInformation(pnp.findPackageLocator(here)).packageDependencies) {
  const folder = reference === null ? "" : pnp.getPackageInformation(pnp.getLocator(name, reference)).packageLocation;
  if (!folder || !existsSync(join(folder, "package.json"))) continue;
  const { bin = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  for (const [program, file] of Object.entries(typeof bin === "string" ? { [name]: bin } : bin)) {
    writeFileSync(join(programs, basename(program)), `#!/bin/sh\nexec node ${quoted(join(folder, file))} "$@"\n`, { mode: 0o755 });
  }
}

const env = { ...process.env, PATH: `${programs}:${process.env.PATH}` };
const { status } = spawnSync("/bin/sh", ["-c", "--", process.argv[2]], { env, stdio: "inherit" });
process.exitCode = status === null ? 1 : status;
