import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import Ajv from "ajv/dist/2020.js";
import { eventually } from "./proofgate.mjs";

const children = new Set();
process.on("exit", () => children.forEach((child) => child.kill("SIGKILL")));

let description;

/** The server's own OpenAPI document, which every JSON answer in these tests is held against. */
async function describedBy(url) {
  const document = await (await fetch(`${url}/openapi.json`)).json();
  const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(document, "api");
  const assertConforms = (method, path, status, body) => {
    const matches = (template) => new RegExp(`^${template.replace(/\{\w+\}/g, "[^/]+")}$`).test(path.split("?")[0]);
    const template = Object.keys(document.paths).find((each) => matches(each) && document.paths[each][method.toLowerCase()]);
    const answer = `paths/${template?.replaceAll("/", "~1")}/${method.toLowerCase()}/responses/${status}`;
    const validate = ajv.getSchema(`api#/${status < 400 ? answer : "components/responses/Error"}/content/application~1json/schema`);
    assert.ok(validate, `${method} ${path} has no documented answer ${status}`);
    assert.ok(validate(body), `${method} ${path}: ${ajv.errorsText(validate.errors)} in ${JSON.stringify(body)}`);
  };
  return { document, assertConforms };
}

export const mainBranch = { type: "branch", value: "main" };

/** `proofgate serve` on a free loopback port, and a client for it. */
export class Service {
  static async start(proofgate, args = [], port = 0) {
    const child = proofgate.start(["serve", "--listen", `127.0.0.1:${port}`, ...args]);
    children.add(child);
    await Promise.race([once(child.stdout, "data"), child.done]);
    const url = child.printed.stdout.match(/http:\S+/)?.[0];
    assert.ok(url, child.printed.stderr);
    description ??= await describedBy(url);
    return Object.assign(new Service(), { child, url, description });
  }

  /** One that stops when this test ends. */
  static async during(context, proofgate, args) {
    const service = await Service.start(proofgate, args);
    context.after(() => service.stop());
    return service;
  }

  /** A client of the same server that sends this token. */
  as(token) {
    return Object.assign(new Service(), this, { token });
  }

  stop(signal = "SIGKILL") {
    this.child.kill(signal);
    return this.child.done;
  }

  /** { status, headers, bytes, text }, and `body` for JSON. An object is sent as JSON, with the contract's version. */
  async call(method, path, { body, headers = {} } = {}) {
    const isRaw = body === undefined || typeof body === "string" || Buffer.isBuffer(body);
    const response = await fetch(this.url + path, {
      method,
      headers: { ...(this.token && { authorization: `Bearer ${this.token}` }), ...headers },
      body: isRaw ? body : JSON.stringify({ contractVersion: "1.0", ...body }),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const answer = { status: response.status, headers: response.headers, bytes, text: bytes.toString() };
    if (response.headers.get("content-type").startsWith("application/json") && method !== "HEAD") {
      answer.body = JSON.parse(answer.text);
      description.assertConforms(method, path, answer.status, answer.body);
    }
    return answer;
  }

  get(path, headers) {
    return this.call("GET", path, { headers });
  }

  post(path, body, headers) {
    return this.call("POST", path, { body, headers });
  }

  /** The body of a verify request for the tip of main. */
  async requestFor(repositoryUrl, more = {}) {
    const { body } = await this.post("/api/inspect", { repositoryUrl, ref: mainBranch });
    assert.ok(body.supported, JSON.stringify(body));
    return { ...unknownCommit(repositoryUrl), resolvedCommitSha: body.inspection.resolvedCommitSha, skill: skill(body.inspection.selectedSkillHash), ...more };
  }

  submit(request, key = randomUUID(), path = "/api/verify") {
    return this.post(path, request, { "idempotency-key": key });
  }

  /** Submits, and returns the run's id. */
  async start(request) {
    const { status, body, text } = await this.submit(request);
    assert.equal(status, 202, text);
    return body.run.id;
  }

  /** The answer for the run, once `condition` holds for it. */
  until(id, condition) {
    return eventually(async () => {
      const answer = await this.get(`/api/runs/${id}`);
      assert.equal(answer.status, 200, answer.text);
      return condition(answer.body) && answer;
    }, `run ${id}`);
  }

  async ended(id) {
    return (await this.until(id, (run) => run.verdict)).body;
  }

  /** A socket of one's own. `answer` resolves to all that arrives until the server closes it. */
  async socket() {
    const socket = connect({ port: Number(new URL(this.url).port), host: "127.0.0.1", noDelay: true });
    socket.received = "";
    socket.setEncoding("latin1").on("data", (text) => (socket.received += text));
    socket.answer = new Promise((done) => socket.on("error", () => {}).on("close", () => done(socket.received)));
    await once(socket, "connect");
    return socket;
  }

  /** Sends these bytes as they are, and returns all that comes back. */
  async raw(text) {
    const socket = await this.socket();
    socket.end(text);
    return socket.answer;
  }
}

const skill = (hash) => ({ name: "node-typescript", version: "1", hash });

/** A well-formed request whose run ends at once, with a receipt for SKILL_HASH_MISMATCH. */
export function unknownCommit(repositoryUrl = "https://github.com/acme/nothing") {
  return { repositoryUrl, resolvedCommitSha: "a".repeat(40), resolvedRef: mainBranch, skill: skill("0".repeat(64)) };
}

export function assertError(answer, status, code, reason) {
  assert.deepEqual([answer.status, answer.body.error?.code], [status, code], answer.text);
  if (reason) assert.equal(answer.body.error.details.reason, reason);
}

export function parseEvents(text) {
  return text
    .split("\n\n")
    .filter((block) => block.includes("event: "))
    .map((block) => Object.fromEntries(block.split("\n").map((line) => line.match(/^(\w+): (.*)$/s).slice(1))))
    .map((event) => ({ ...event, data: JSON.parse(event.data) }));
}
