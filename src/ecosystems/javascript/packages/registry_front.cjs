// Runs a command beside a registry that stands in front of the gateway. It has every tarball at the usual address, and
// lists no version that was published after CUTOFF, if that is given: Yarn and Bun cannot resolve as of a date.
// It runs on old releases of Node too.
// Usage: node registry_front.cjs OWN_URL GATEWAY_URL CUTOFF SERVED_FILE COMMAND...
"use strict";
const { spawn } = require("child_process");
const { appendFileSync, readFileSync } = require("fs");
const { Agent, createServer, get } = require("http");

const [own, gateway, cutoff, servedFile, program, ...args] = process.argv.slice(2);
const agent = new Agent({ keepAlive: true, maxSockets: 32 });
const abbreviated = "application/vnd.npm.install-v1+json; q=1.0, application/json; q=0.8, */*";

const ask = (url, accept = "*/*") => new Promise((done, failed) => get(url, { agent, headers: { accept } }, done).on("error", failed));
const tarballPath = (name, version) => `${name}/-/${name.split("/").pop()}-${version}.tgz`;

async function metadataOf(name, accept) {
  const answer = await ask(`${gateway}/${name}`, accept);
  const chunks = [];
  for await (const chunk of answer) chunks.push(chunk);
  if (answer.statusCode !== 200) throw Object.assign(new Error(name), { status: answer.statusCode });
  return JSON.parse(Buffer.concat(chunks).toString());
}

// A tag goes back to the highest version that is left below it, as with npm's --before.
function forgetLaterVersions({ versions, time = {}, "dist-tags": tags = {} }) {
  for (const version of Object.keys(versions)) {
    if (Date.parse(time[version]) > Date.parse(cutoff)) delete versions[version];
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  for (const [tag, version] of Object.entries(tags)) {
    if (versions[version]) continue;
    const below = Object.keys(versions).filter((other) => compare(other, version) < 0).sort(compare);
    const alike = below.filter((other) => other.includes("-") === version.includes("-"));
    tags[tag] = alike.pop() || below.pop();
  }
}

async function serveMetadata(name, request, response) {
  const metadata = { versions: {}, ...(await metadataOf(name, cutoff ? "application/json" : request.headers.accept)) };
  if (cutoff) forgetLaterVersions(metadata);
  for (const [version, manifest] of Object.entries(metadata.versions)) {
    const { integrity, shasum } = manifest.dist || {};
    manifest.dist = { integrity, shasum, tarball: own + tarballPath(name, version) };
    delete manifest.readme;
  }
  response.writeHead(200, { "content-type": "application/json", "cache-control": "no-store" });
  response.end(JSON.stringify(metadata));
}

async function serveTarball(name, version, response) {
  let answer = await ask(`${gateway}/${tarballPath(name, version)}`);
  if (answer.statusCode !== 200) {
    answer.resume();
    const listed = (await metadataOf(name, abbreviated)).versions[version].dist.tarball;
    if (!listed.startsWith(`${gateway}/`)) throw new Error(name);
    answer = await ask(listed);
  }
  if (answer.statusCode === 200) appendFileSync(servedFile, `${name}@${version}\n`);
  response.writeHead(answer.statusCode, { "content-length": answer.headers["content-length"] });
  answer.pipe(response);
}

// Folders before a tarball's name are what is left of another registry's address.
async function serve(request, response) {
  const path = decodeURIComponent(request.url.split("?")[0]);
  if (path.startsWith("/-/git/")) return response.end(readFileSync(`/proofgate${path}`));
  const [, name, , version] = /\/((?:@[^/]+\/)?([^/]+))\/-\/(?:@[^/]+\/)?\2-([^/]+)\.tgz$/.exec(path) || [];
  return name ? serveTarball(name, version, response) : serveMetadata(path.slice(1), request, response);
}

const server = createServer((request, response) => {
  serve(request, response).catch((error) => {
    response.writeHead(error.status || 404);
    response.end();
  });
});
// A busy package manager may come back to a connection after any pause.
server.keepAliveTimeout = 0;
const { hostname, port } = new URL(own);
server.listen(Number(port), hostname, () => {
  spawn(program, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code === null ? 1 : code));
});
