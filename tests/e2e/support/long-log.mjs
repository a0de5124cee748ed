import { once } from "node:events";
import { get } from "node:http";
import { join } from "node:path";
import { project, repository } from "./repository.mjs";

/** Runs a commit whose tests print this many numbered lines of `width` bytes, and returns the ended run. */
export async function runWithLog(service, proofgate, { lines, width = 100, isPublic = true }) {
  const print = `for (let line = 0; line < ${lines}; line++) console.log(("line " + line + " ").padEnd(${width - 1}, "."));\n`;
  const name = `acme/log-${lines}-${width}-${isPublic}`;
  repository(project({ test: "node print.js" }, { "print.js": print }), join(proofgate.mirror, name));
  return service.ended(await service.start(await service.requestFor(`https://github.com/${name}`, { public: isPublic })));
}

/** Asks, and reads nothing but the head until told to. */
export async function openReader(service, path) {
  const headers = service.token ? { authorization: `Bearer ${service.token}` } : {};
  const [response] = await once(get(service.url + path, { headers, agent: false }), "response");
  return response.on("error", () => {});
}

/** Reads until the server ends the answer or breaks it off. */
export async function restOf(response) {
  const pieces = [];
  await new Promise((done) => response.on("data", (piece) => pieces.push(piece)).on("close", done));
  return Buffer.concat(pieces);
}
