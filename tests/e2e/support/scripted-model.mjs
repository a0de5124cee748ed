import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { scratchFolder } from "./scratch.mjs";

const events = (...list) => list.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
const newId = (prefix) => `${prefix}_${randomUUID().replaceAll("-", "")}`;

const anthropic = {
  path: /^\/v1\/messages(\?|$)/,
  read: (body) => ({
    model: body.model,
    tools: (body.tools ?? []).map((tool) => tool.name),
    schema: body.tools?.find((tool) => tool.name === "StructuredOutput")?.input_schema,
  }),
  shell: (command) => ({ tool: "Bash", input: { command } }),
  mcp: (server, tool, input) => ({ tool: `mcp__${server}__${tool}`, input }),
  json: (input) => ({ tool: "StructuredOutput", input }),
  error: (status, message) => ({ type: "error", error: { type: { 401: "authentication_error", 429: "rate_limit_error" }[status] ?? "api_error", message } }),
  stream({ tool, input, text }, { model }) {
    const usage = { input_tokens: 10, output_tokens: 10 };
    const block = tool ? { type: "tool_use", id: newId("toolu"), name: tool, input: {} } : { type: "text", text: "" };
    const delta = tool ? { type: "input_json_delta", partial_json: JSON.stringify(input) } : { type: "text_delta", text };
    return events(
      { type: "message_start", message: { id: newId("msg"), type: "message", role: "assistant", model, content: [], usage } },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    );
  },
};

const openai = {
  path: /\/responses$/,
  // Newer models get their tools as items of the input.
  read: (body) => ({
    model: body.model,
    tools: [body, ...body.input].flatMap((holder) => holder.tools ?? []).map((tool) => tool.name ?? tool.type),
    schema: body.text?.format?.schema,
  }),
  shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false } }),
  mcp: (server, tool, input) => ({ namespace: `mcp__${server}`, tool, input }),
  error: (status, message) => ({ error: { message, type: "error", code: null } }),
  stream({ namespace, tool, input, text }) {
    const id = newId("resp");
    const item = tool
      ? { type: "function_call", call_id: newId("call"), namespace, name: tool, arguments: JSON.stringify(input) }
      : { type: "message", id: newId("msg"), role: "assistant", content: [{ type: "output_text", text }] };
    return events(
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage: { input_tokens: 10, output_tokens: 10, total_tokens: 20 } } },
    );
  },
};

const google = {
  path: /:streamGenerateContent/,
  read: (body, url) => ({
    model: /models\/([^:]+)/.exec(url)[1],
    tools: (body.tools ?? []).flatMap((tool) => tool.functionDeclarations?.map(({ name }) => name) ?? Object.keys(tool)),
    schema: body.generationConfig.responseJsonSchema,
  }),
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  mcp: (server, tool, input) => ({ tool: `mcp_${server}_${tool}`, input }),
  error: (code, message) => ({ error: { code, message, status: { 401: "UNAUTHENTICATED", 429: "RESOURCE_EXHAUSTED" }[code] ?? "INTERNAL" } }),
  stream({ tool, input, text }) {
    const content = { role: "model", parts: [tool ? { functionCall: { name: tool, args: input } } : { text }] };
    const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 10, totalTokenCount: 20 };
    return `data: ${JSON.stringify({ candidates: [{ content, finishReason: "STOP" }], usageMetadata })}\n\n`;
  },
};

function inTermsOf(protocol, reply) {
  if (reply.shell) return protocol.shell(reply.shell);
  if (reply.mcp) return protocol.mcp("proofgate", reply.mcp, reply.input);
  if (reply.json) return protocol.json?.(reply.json) ?? { text: JSON.stringify(reply.json) };
  return reply;
}

/**
 * A model behind Anthropic's, OpenAI's and Google's streaming APIs, on a Unix socket. `requests` lists
 * { model, tools, schema, headers, body, raw }, and `script(request)` answers each with one of:
 *
 *   { text }   { json }   { shell: COMMAND }   { mcp: OUR_TOOL, input }   { tool: HOSTS_OWN_NAME, input }
 *   { status, message } for an error, or nothing, to leave the host waiting
 *
 * `pages` has the JSON for other paths, as functions of the request's text. All else is a 404.
 */
export async function scriptedModel(script) {
  const model = { socket: join(scratchFolder("model"), "socket"), requests: [], pages: {} };
  const server = createServer(async (incoming, response) => {
    const raw = await text(incoming);
    const sendJson = (status, value) => response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    const protocol = [anthropic, openai, google].find(({ path }) => incoming.method === "POST" && path.test(incoming.url));
    if (!protocol) return incoming.url in model.pages ? sendJson(200, model.pages[incoming.url](raw)) : sendJson(404, {});

    const body = JSON.parse(raw);
    const request = { ...protocol.read(body, incoming.url), headers: incoming.headers, body, raw };
    model.requests.push(request);
    const reply = await script(request);
    if (reply?.status) return sendJson(reply.status, protocol.error(reply.status, reply.message ?? "Scripted error"));
    if (reply) response.writeHead(200, { "content-type": "text/event-stream" }).end(protocol.stream(inTermsOf(protocol, reply), request));
  });
  await once(server.listen(model.socket).unref(), "listening");
  return model;
}
