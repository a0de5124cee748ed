import { execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { git, repository } from "./repository.mjs";
import { scratchFolder } from "./scratch.mjs";
import { listen } from "./server.mjs";

const backend = join(execFileSync("git", ["--exec-path"], { encoding: "utf8" }).trim(), "git-http-backend");

/** The password of a request's Basic login. */
export const passwordOf = (request) => atob(request.headers.authorization?.split(" ")[1] ?? "").split(":")[1];

/**
 * git's own HTTP backend on loopback, behind GitHub's rules: names in any case, 401 for a private and a missing
 * repository alike, 404 for a token that may not read it, and 301 for a former name.
 */
export class GitHub {
  root = scratchFolder("github");
  /** Every valid token. */
  tokens = new Set();
  /** From a private repository to the tokens that may read it. */
  readers = new Map();
  /** From a former name to the present one. */
  moved = new Map();
  /** From a name to a handler that answers in its place, unless it returns false. */
  faults = new Map();
  /** { name, password } of each request. */
  requests = [];

  static async start() {
    const github = new GitHub();
    github.url = (await listen((request, response) => github.#answer(request, response))).url;
    return github;
  }

  /** Returns its folder. With tokens, it is private. */
  publish(name, files, ...tokens) {
    const folder = repository(files, join(this.root, name));
    for (const setting of ["allowAnySHA1InWant", "allowFilter"]) git(folder, "config", `uploadpack.${setting}`, "true");
    if (tokens.length > 0) this.readers.set(name, tokens);
    for (const token of tokens) this.tokens.add(token);
    return folder;
  }

  #answer(request, response) {
    const { pathname, search } = new URL(request.url, this.url);
    const [, written, rest] = pathname.match(/^\/([^/]+\/[^/]+?)(?:\.git)?(\/.*)$/);
    const asked = written.toLowerCase();
    const password = passwordOf(request);
    this.requests.push({ name: asked, password });
    if (this.faults.has(asked) && this.faults.get(asked)(request, response) !== false) return;
    const name = this.moved.get(asked) ?? asked;
    const refuse = (status, text, headers) => response.writeHead(status, { "content-type": "text/plain", ...headers }).end(text);
    const challenge = { "www-authenticate": 'Basic realm="GitHub"' };
    if (password !== undefined && !this.tokens.has(password)) return refuse(401, "Invalid username or token.", challenge);
    const mayRead = this.readers.get(name)?.includes(password) ?? existsSync(join(this.root, name));
    if (!mayRead) return password === undefined ? refuse(401, "Repository not found.", challenge) : refuse(404, "Repository not found.");
    if (name !== asked) return refuse(301, "", { location: `${this.url}/${name}${rest}${search}` });
    this.#serve(request, response, `/${name}/.git${rest}`, search.slice(1));
  }

  #serve(request, response, path, query) {
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: this.root,
      GIT_HTTP_EXPORT_ALL: "1",
      PATH_INFO: path,
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
      GIT_PROTOCOL: request.headers["git-protocol"],
    };
    const child = spawn(backend, { env, stdio: ["pipe", "pipe", "ignore"] });
    request.pipe(child.stdin.on("error", () => {}));
    const chunks = [];
    child.stdout.on("data", (chunk) => chunks.push(chunk)).on("end", () => {
      const output = Buffer.concat(chunks);
      const end = output.indexOf("\r\n\r\n");
      const { Status = "200", ...headers } = Object.fromEntries(output.toString("latin1", 0, end).split("\r\n").map((line) => line.split(": ")));
      response.writeHead(Number.parseInt(Status), headers).end(output.subarray(end + 4));
    });
  }
}

/** A commit on main that only refs/pull/N/head has, as GitHub keeps a fork's. `change` makes it, and returns its id. */
export function pullRequest(folder, number, change) {
  const name = `refs/pull/${number}/head`;
  git(folder, "checkout", "--quiet", "--detach", git(folder, "for-each-ref", "--format=%(objectname)", name) || "main");
  const head = change();
  git(folder, "update-ref", name, head);
  git(folder, "checkout", "--quiet", "main");
  return head;
}
