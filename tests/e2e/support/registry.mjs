import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { repository } from "./repository.mjs";
import { scratchFolder, writeFiles } from "./scratch.mjs";
import { listen } from "./server.mjs";

export const integrityOf = (bytes, algorithm = "sha512") =>
  `${algorithm}-${createHash(algorithm).update(bytes).digest("base64")}`;

/** A package's tarball. Unless `files` says otherwise, it exports its own name and version. */
export function pack(manifest, files = {}) {
  const folder = scratchFolder("package");
  const index = `module.exports = "${manifest.name}@${manifest.version}";\n`;
  writeFiles(folder, { "package.json": manifest, "index.js": index, ...files });
  return execFileSync("tar", ["-cz", "package"], { cwd: join(folder, "..") });
}

/**
 * A loopback registry for the scope @sample, with metadata and tarballs at npm's documented paths.
 * `intercept(request, response)` may answer first, and then returns true.
 */
export async function sampleRegistry() {
  const documents = new Map();
  const registry = await listen((request, response) => {
    const path = decodeURIComponent(request.url.slice(1));
    registry.requests.push(path);
    if (registry.intercept?.(request, response)) return;
    const found = documents.get(path);
    response.writeHead(found ? 200 : 404, { "content-type": "application/json" });
    response.end(Buffer.isBuffer(found) ? found : JSON.stringify(found ?? { error: "Not found" }));
  });
  registry.requests = [];
  registry.env = { "npm_config_@sample:registry": registry.url };

  registry.publish = (shortName, manifest = {}, files = {}, { date = "2020-01-01T00:00:00.000Z", place } = {}) => {
    const full = { name: `@sample/${shortName}`, version: "1.0.0", ...manifest };
    const tarball = pack(full, files);
    const path = place ?? `${full.name}/-/${shortName}-${full.version}.tgz`;
    const shasum = createHash("sha1").update(tarball).digest("hex");
    const versions = documents.get(full.name)?.versions ?? {};
    versions[full.version] = { ...full, dist: { tarball: `${registry.url}/${path}`, integrity: integrityOf(tarball), shasum } };
    const time = { ...documents.get(full.name)?.time, [full.version]: date };
    documents.set(full.name, { name: full.name, "dist-tags": { latest: full.version }, versions, time });
    documents.set(path, tarball);
    return tarball;
  };

  /** A repository of these files and the lockfile that a real package manager writes for them. */
  registry.lockedRepository = async (files, command = ["npm", "install", "--package-lock-only", "--no-audit"]) => {
    const folder = writeFiles(scratchFolder("project"), files);
    const env = { ...process.env, ...registry.env, XDG_CACHE_HOME: scratchFolder(), XDG_DATA_HOME: scratchFolder() };
    const [program, ...args] = command;
    await promisify(execFile)(program, [...args, "--ignore-scripts"], { cwd: folder, env });
    rmSync(join(folder, "node_modules"), { recursive: true, force: true });
    return repository({}, folder);
  };
  return registry;
}

/** The command that writes a lockfile with this release of pnpm, from the registry that npm is set up for. */
export async function pnpmLock(version, registry) {
  const prefix = scratchFolder("pnpm");
  const install = ["install", "--no-audit", "--prefer-offline", "--prefix", prefix, `pnpm@${version}`];
  await promisify(execFile)("npm", install);
  const scope = `--config.@sample:registry=${registry.url}`;
  return [join(prefix, "node_modules/.bin/pnpm"), "install", "--lockfile-only", scope];
}

/** A script that passes only if each name, when required, gives its value. */
export const requires = (expected) =>
  Object.entries(expected)
    .map(([name, value]) => `node -e 'assert.equal(require("${name}"), "${value}")'`)
    .join(" && ");
