import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { below } from "./projects.mjs";
import { scratchFolder, writeFiles } from "./scratch.mjs";
import { listen } from "./server.mjs";

function wheelFiles(name, version, files, requires) {
  const metadata = [`Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}`, ...requires.map((each) => `Requires-Dist: ${each}`)];
  const info = { METADATA: `${metadata.join("\n")}\n`, WHEEL: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n", RECORD: "" };
  return { ...files, ...below(`${name}-${version}.dist-info`, info) };
}

/** The files of a package whose build backend lies in it, and needs nothing. The backend first runs `code`. */
export function selfBuilding(name, version, { files = {}, requires = [], code = "", needs = [] } = {}) {
  return {
    "pyproject.toml": `[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n\n[project]\nname = "${name}"\nversion = "${version}"\ndynamic = ["dependencies"]\n`,
    "backend.py": `${code}
import zipfile
def get_requires_for_build_wheel(config_settings=None):
    return ${JSON.stringify(needs)}
def build_wheel(folder, config_settings=None, metadata_directory=None):
    for need in ${JSON.stringify(needs)}:
        __import__(need)
    with zipfile.ZipFile(folder + "/${name}-${version}-py3-none-any.whl", "w") as wheel:
        for path, text in ${JSON.stringify(wheelFiles(name, version, files, requires))}.items():
            wheel.writestr(path, text)
    return "${name}-${version}-py3-none-any.whl"
build_editable = build_wheel
`,
  };
}

/** A package index as PEP 503 and PEP 691 have it. With a login it gives HTML, as many private ones do. */
export async function packageIndex({ login } = {}) {
  const files = [];
  const server = await listen((request, response) => {
    server.asked.push(request.url);
    if (login && request.headers.authorization !== `Basic ${btoa(login)}`) return response.writeHead(401).end(request.headers.authorization);
    const file = files.find(({ filename }) => request.url === `/files/${filename}`);
    if (file) return response.end(file.bytes);
    const listed = files.filter(({ name }) => request.url === `/simple/${name}/`);
    if (listed.length === 0) return response.writeHead(404).end();
    if (login) {
      const links = listed.map(({ filename, sha256 }) => `<a href="../../files/${filename}#sha256=${sha256}">${filename}</a>`);
      return response.writeHead(200, { "content-type": "text/html" }).end(`<!DOCTYPE html><html><body>${links.join("\n")}</body></html>`);
    }
    const entries = listed.map(({ filename, sha256, date }) => ({ filename, url: `${server.url}/files/${filename}`, hashes: { sha256 }, "upload-time": date }));
    response.writeHead(200, { "content-type": "application/vnd.pypi.simple.v1+json" });
    response.end(JSON.stringify({ meta: { "api-version": "1.1" }, name: listed[0].name, files: entries }));
  });
  const add = (name, filename, content, pack, date = "2020-01-01T00:00:00Z") => {
    const folder = writeFiles(scratchFolder(), content);
    const archive = join(scratchFolder(), filename);
    execFileSync(pack[0], [...pack.slice(1), archive, ...readdirSync(folder)], { cwd: folder });
    const bytes = readFileSync(archive);
    files.push({ name, filename, bytes, date, sha256: createHash("sha256").update(bytes).digest("hex") });
    return files.at(-1);
  };
  return Object.assign(server, {
    asked: [],
    simple: `${server.url}/simple`,
    /** Its one module has `VERSION`. */
    addWheel(name, version, { files: more = {}, requires = [], date } = {}) {
      const content = wheelFiles(name, version, { [`${name}.py`]: `VERSION = "${version}"\n`, ...more }, requires);
      return add(name, `${name}-${version}-py3-none-any.whl`, content, ["/usr/bin/python3", "-S", "-m", "zipfile", "-c"], date);
    },
    addSource(name, version, options = {}) {
      const content = selfBuilding(name, version, { files: { [`${name}.py`]: `VERSION = "${version}"\n` }, ...options });
      return add(name, `${name}-${version}.tar.gz`, below(`${name}-${version}`, content), ["tar", "-czf"]);
    },
  });
}

/** A unittest file that passes when these modules have these versions. */
export function versionTest(versions) {
  const checks = Object.entries(versions).map(([name, version]) => `        self.assertEqual(__import__("${name}").VERSION, "${version}")\n`);
  return { "test_versions.py": `import unittest\n\n\nclass Versions(unittest.TestCase):\n    def test_versions(self):\n${checks.join("")}` };
}
