import { text } from "node:stream/consumers";
import { Proofgate, eventually } from "./proofgate.mjs";
import { listen } from "./server.mjs";

/** A request that the rules can neither allow nor block. */
export const openRequest = {
  mandate: "Florp the quibbles when it suits.",
  proposed_action: "Zarn the quibbles.",
  reasoning: "They looked ready to me.",
};

/**
 * A stand-in for a hosted service. `respond(request, index)` gives { status, headers, body }, a function that takes
 * the raw response, or nothing to leave the caller waiting. `requests` lists { url, headers, body, closed }.
 */
export async function mockService(respond) {
  const requests = [];
  const server = await listen(async (incoming, response) => {
    const body = await text(incoming);
    const request = { url: incoming.url, headers: incoming.headers, body: body && JSON.parse(body), closed: false };
    response.on("close", () => (request.closed = true));
    const reply = await respond(request, requests.push(request) - 1);
    if (typeof reply === "function") {
      reply(response);
    } else if (reply) {
      response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
      response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
    }
  });
  return { url: server.url, requests };
}

/** What a model answers under the request's schema: PASS, but for the checks in `answers`. */
export function opinion(request, answers = {}, objection = "") {
  const { schema } = request.body.response_format?.json_schema ?? request.body.output_config.format;
  const checks = Object.fromEntries(schema.properties.checks.required.map((name) => [name, answers[name] ?? "PASS"]));
  return JSON.stringify({ analysis: "Compared.", checks, objection });
}

export function completion(request, content = opinion(request), choice = {}) {
  const message = { role: "assistant", content, refusal: null };
  return { body: { model: request.body.model, choices: [{ message, finish_reason: "stop", ...choice }] } };
}

const unexpected = await mockService(() => ({ status: 500, body: { error: "no test expected this call" } }));

/** The binary with none of the developer's ThoughtProof variables, and every hosted URL on `hosted`. */
export function gate({ hosted = unexpected, env = {}, ...options } = {}) {
  const inherited = Object.keys(process.env).filter((name) => /^(DQL_|SENTINEL_|THOUGHTPROOF_|TP_|ANTHROPIC_)/.test(name));
  const proofgate = new Proofgate({
    ...options,
    env: {
      ...Object.fromEntries(inherited.map((name) => [name, undefined])),
      DQL_URL: `${hosted.url}/dql/verify`,
      SENTINEL_URL: `${hosted.url}/sentinel/verify`,
      RV_URL: `${hosted.url}/v1/check`,
      THOUGHTPROOF_BASE_URL: hosted.url,
      ...env,
    },
  });
  /** The envelope, with the exit code as `code` and all that was printed as `printed`. */
  proofgate.decide = async (request = openRequest) => {
    const { code, json, stdout, stderr } = await proofgate.json(["decide"], { input: JSON.stringify(request) });
    return { ...json, code, printed: stdout + stderr };
  };
  /** Calls one tool on a server of its own. Gives the structured result, with `text` and `isError`. */
  proofgate.tool = async (name, args) => {
    const session = new Session(proofgate);
    const { result } = await session.request("tools/call", { name, arguments: args });
    await session.close();
    return { ...result.structuredContent, text: result.content[0].text, isError: result.isError ?? false };
  };
  return proofgate;
}

/** `proofgate mcp` or the proxy, spoken to line by line. */
export class Session {
  #nextId = 1;

  constructor(proofgate, args = ["mcp"]) {
    this.child = proofgate.start(args);
  }

  get messages() {
    return this.child.printed.stdout.split("\n").slice(0, -1).map((line) => JSON.parse(line));
  }

  write(message) {
    this.child.stdin.write(`${typeof message === "string" ? message : JSON.stringify(message)}\n`);
  }

  /** Returns the request's id. */
  send(method, params) {
    this.write({ jsonrpc: "2.0", id: this.#nextId, method, params });
    return this.#nextId++;
  }

  answer(id) {
    return eventually(() => {
      if (this.child.exitCode !== null) throw new Error(`the server ended: ${this.child.printed.stderr}`);
      return this.messages.find((message) => message.id === id);
    }, `the answer to ${id}`);
  }

  request(method, params) {
    return this.answer(this.send(method, params));
  }

  close() {
    this.child.stdin.end();
    return this.child.done;
  }
}
