// Runs a command in the sandbox beside a registry that serves the stored tarballs and nothing else.
// Usage: node tarball_server.cjs REGISTRY_URL INDEX_FILE COMMAND...
const { spawn } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { createServer } = require("node:http");

const [registry, indexFile, program, ...args] = process.argv.slice(2);
/** @type {Map<string, string>} From the path of an address to a file. */
const tarballs = new Map(Object.entries(JSON.parse(readFileSync(indexFile, "utf8"))));

const server = createServer((request, response) => {
  const file = tarballs.get(decodeURIComponent(request.url.slice(1)));
  response.statusCode = file ? 200 : 404;
  response.end(file ? readFileSync(file) : "");
});
const { hostname, port } = new URL(registry);
server.listen(Number(port), hostname, () => {
  spawn(program, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1));
});
