import { execFileSync } from "node:child_process";
import { repository } from "./repository.mjs";
import { listen } from "./server.mjs";
import { sha256 } from "./signatures.mjs";

/** The hash that go.sum has of these files. */
function hashOf(files) {
  const listing = Object.keys(files).sort().map((name) => `${sha256(files[name])}  ${name}\n`);
  return `h1:${Buffer.from(sha256(listing.join("")), "hex").toString("base64")}`;
}

/** A module proxy with one module at v1.0.0, for those who send this "USER:PASSWORD". It has `goSum` and `requests`. */
export async function goProxy(module, files, login) {
  const goMod = `module ${module}\n\ngo 1.21\n`;
  const all = { "go.mod": goMod, ...files };
  const prefix = `${module}@v1.0.0/`;
  const zip = execFileSync("git", ["archive", "--format=zip", `--prefix=${prefix}`, "HEAD"], { cwd: repository(all) });
  const start = `/${module.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`)}/@v/v1.0.0`;
  const bodies = { [`${start}.info`]: '{"Version":"v1.0.0"}', [`${start}.mod`]: goMod, [`${start}.zip`]: zip };
  const proxy = await listen((request, response) => {
    proxy.requests.push(request.url);
    if (request.headers.authorization !== `Basic ${btoa(login)}`) return response.writeHead(401).end();
    const body = bodies[decodeURIComponent(request.url)];
    response.writeHead(body ? 200 : 404).end(body);
  });
  // git's archive lists the folders too, and Go hashes every entry.
  const entries = Object.fromEntries([[prefix, ""], ...Object.entries(all).map(([name, text]) => [prefix + name, text])]);
  const goSum = `${module} v1.0.0 ${hashOf(entries)}\n${module} v1.0.0/go.mod ${hashOf({ "go.mod": goMod })}\n`;
  return Object.assign(proxy, { requests: [], goSum });
}
