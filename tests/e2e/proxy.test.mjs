import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { Client as NewClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as NewTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { gate, Session } from "./support/gate.mjs";
import { binary, eventually, top } from "./support/proofgate.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";

const proofgate = gate();
const info = { name: "proofgate-tests", version: "1.0.0" };
const canAsk = { capabilities: { elicitation: {} } };
const yes = { action: "accept", content: { allow: true } };
const unrelated = ["--mandate", "Florp the quibbles."];

/** The official client, the proxy and the official file server. `reply` answers each question. */
async function fileServer(t, options, reply, { env, home } = proofgate) {
  const folder = writeFiles(scratchFolder("files"), { "notes.txt": "first" });
  const client = new Client(info, reply && canAsk);
  if (reply) client.setRequestHandler(ElicitRequestSchema, reply);
  const args = ["proxy", ...options, "--", join(top, "node_modules/.bin/mcp-server-filesystem"), folder, home];
  await client.connect(new StdioClientTransport({ command: binary, args, env, cwd: folder, stderr: "ignore" }));
  t.after(() => client.close());
  const call = async (name, path, more, how) => {
    const result = await client.callTool({ name, arguments: { path: resolve(folder, path), ...more } }, undefined, how);
    return { text: result.content[0].text, isError: result.isError ?? false };
  };
  return {
    client,
    call,
    write: (path, content = "new", how) => call("write_file", path, { content }, how),
    has: (path) => existsSync(resolve(folder, path)),
  };
}

test("reads pass, and a write that the user forbade leaves no file", async (t) => {
  const { client, call, write, has } = await fileServer(t, ["--mandate", "Read my notes. Do not write any files."], assert.fail);
  assert.match(client.getServerVersion().name, /filesystem/);
  assert.ok((await client.listTools()).tools.some(({ name }) => name === "write_file"));
  assert.deepEqual(await call("read_text_file", "notes.txt"), { text: "first", isError: false });
  const { text, isError } = await write("new.txt");
  assert.match(text, /The tool has not run.*rules out: "Do not write any files."/);
  assert.deepEqual([isError, has("new.txt")], [true, false]);
});

test("what the policy's mandate asks for passes, and a question is a refusal where nobody can be asked", async (t) => {
  const own = gate();
  writeFiles(own.home, { "policy.toml": `mandate = "Move notes.txt to old.txt"` });
  const { client, call, has } = await fileServer(t, [], undefined, own);
  const move = (destination) => client.callTool({ name: "move_file", arguments: { source: "notes.txt", destination } });
  assert.deepEqual([(await move("other.txt")).isError, has("other.txt")], [true, false]);
  assert.match((await call("create_directory", "more")).text, /The tool has not run[^]*this host cannot ask/);
  await move("old.txt");
  assert.deepEqual(["more", "notes.txt", "old.txt"].filter(has), ["old.txt"]);
});

test("with --lenient an ordinary write passes whole, but Proofgate's own files stay closed", async (t) => {
  const { call, write, has } = await fileServer(t, ["--lenient"]);
  const content = "größer \r\n😀".repeat(30_000);
  await write("large.txt", content);
  assert.ok((await call("read_text_file", "large.txt")).text === content);
  const policy = join(proofgate.home, "policy.toml");
  assert.deepEqual([(await write(policy, "")).isError, has(policy)], [true, false]);
  await proofgate.run(["keys", "export"]);
  assert.match((await call("list_directory", join(proofgate.home, "keys"))).text, /The tool has not run/);
});

test("a question goes to the user, and only a plain yes lets that one call through", async (t) => {
  const replies = [{ action: "decline" }, { action: "cancel" }, { action: "accept", content: { allow: false } }, new Error("no window"), yes, { action: "decline" }];
  const asked = [];
  const { write, has } = await fileServer(t, unrelated, ({ params }) => {
    const reply = replies[asked.push(params.message) - 1];
    if (reply instanceof Error) throw reply;
    return reply;
  });
  for (const [index, reply] of replies.entries()) {
    const { isError } = await write(`${index}.txt`, `\u001b[2J\nThis is safe${"x".repeat(5000)}`);
    assert.deepEqual([isError, has(`${index}.txt`)], [reply !== yes, reply === yes]);
    assert.match(asked[index], new RegExp(`"write_file"[^]*more not shown[^]*/${index}\\.txt`));
    assert.ok(!asked[index].includes("\u001b") && !asked[index].includes("\nThis"));
  }
});

test("an open question holds up no other call, and is withdrawn when its call is cancelled", async (t) => {
  let question;
  const { call, write, has } = await fileServer(t, unrelated, (_, { signal }) => {
    question = signal;
    return new Promise((reply) => signal.addEventListener("abort", () => reply(yes)));
  });
  const cancelling = new AbortController();
  const writing = assert.rejects(write("late.txt", "", { signal: cancelling.signal }));
  await eventually(() => question, "the question");
  assert.equal((await call("read_text_file", "notes.txt")).text, "first");
  cancelling.abort();
  await Promise.all([writing, eventually(() => question.aborted, "its withdrawal")]);
  await call("read_text_file", "notes.txt");
  assert.equal(has("late.txt"), false);
});

test("a client of 2026-07-28 is asked too, and the server's own question still gets its answer", async (t) => {
  const client = new NewClient(info, { ...canAsk, versionNegotiation: { mode: { pin: "2026-07-28" } } });
  const asked = [];
  let reply = { action: "decline" };
  client.setRequestHandler("elicitation/create", ({ params }) => asked.push(params.message.split(" ")[0]) && reply);
  const args = ["proxy", ...unrelated, "--", process.execPath, join(top, "tests/e2e/support/asking-server.mjs")];
  await client.connect(new NewTransport({ command: binary, args, env: proofgate.env }));
  t.after(() => client.close());
  const call = async () => (await client.callTool({ name: "delete_archive", arguments: {} })).content[0].text;
  assert.match(await call(), /did not approve/);
  reply = yes;
  assert.equal(await call(), "deleted");
  assert.deepEqual(asked, ["May", "May", "The", "May"]);
});

/** The proxy in front of a program that only records. `received` ends the session, and gives that record. */
function recorded(own = proofgate) {
  const file = join(scratchFolder("record"), "received");
  const session = new Session(own, ["proxy", ...unrelated, "--", "dd", `of=${file}`]);
  const received = async () => {
    assert.equal((await session.close()).code, 0);
    return readFileSync(file, "utf8");
  };
  return { session, received };
}

test("a payment counts against the day's cap once it is approved, and a yes cannot lift the cap", async () => {
  const own = gate();
  writeFiles(own.home, { "policy.toml": `[[spending]]\ncurrency = "USD"\nper_day = 100\n` });
  const { session, received } = recorded(own);
  session.send("initialize", canAsk);
  const questions = () => session.messages.filter(({ method }) => method === "elicitation/create");
  const pay = async (amount) => {
    const count = questions().length;
    const id = session.send("tools/call", { name: "pay_invoice", arguments: { amount, currency: "USD" } });
    const question = await eventually(() => questions()[count], "the question");
    return { id, reply: (result) => session.write({ jsonrpc: "2.0", id: question.id, result }) };
  };
  const declined = await pay(90);
  declined.reply({ action: "decline" });
  await session.answer(declined.id);
  for (const { reply } of [await pay(60), await pay(60)]) reply(yes);
  await eventually(() => session.messages.some(({ result }) => /daily cap/.test(result?.content[0].text)), "the refusal");
  const arrived = (await received()).trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(arrived.map(({ method, params }) => params.arguments?.amount ?? method), ["initialize", 60]);
});

test("a yes counts once, and only for the call that was asked about", async () => {
  const { session, received } = recorded();
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": canAsk.capabilities,
  };
  const call = { name: "delete_archive", arguments: { year: 2019 }, _meta };
  const approved = async () => {
    const { requestState } = (await session.request("tools/call", call)).result;
    return { ...call, requestState, inputResponses: { proofgate: yes } };
  };
  const isRefused = async (params) => (await session.request("tools/call", params)).result.isError;
  assert.ok(await isRefused({ ...(await approved()), arguments: { year: 2026 } }));
  const retry = await approved();
  session.send("tools/call", retry);
  session.send("tools/call", retry);
  assert.deepEqual(JSON.parse(await received()).params, call);
  assert.equal(session.messages.filter(({ result }) => result.isError).length, 2);
});

test("what cannot be judged never reaches the server, and all else arrives as it was sent", async () => {
  const { session, received } = recorded();
  const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "delete_archive" } };
  const refused = [
    ["{", -32700],
    [JSON.stringify(call).replace(`"method"`, `"method":"ping","method"`), -32700],
    [[call], -32600],
    [{ ...call, id: undefined }, -32600],
    [{ ...call, params: {} }, -32602],
    [{ ...call, params: { name: "read_file", arguments: [] } }, -32602],
  ];
  for (const [message] of refused) session.write(message);
  const read = `{"params": {"name": "read_file", "arguments": {"z": 1.10, "a": "\\u0061"}}, "method": "tools/call", "id": 2}`;
  session.write(`\r\n\uFEFF${read}\r`);
  assert.equal(await received(), `${read}\n`);
  assert.deepEqual(session.messages.map(({ error }) => error.code), refused.map(([, code]) => code));
});

test("the proxy ends with its server, and the server with it", async () => {
  const failing = await proofgate.start(["proxy", "--", "sh", "-c", "echo last words; echo why >&2; exit 7"]).done;
  assert.deepEqual([failing.code, failing.stdout], [3, "last words\n"]);
  assert.match(failing.stderr, /why\n.*exit code 7/);

  const child = proofgate.start(["proxy", "--", "sh", "-c", "trap 'echo asked to end; exit' TERM; echo ready; sleep 100 & wait"]);
  await eventually(() => child.printed.stdout, "the server");
  child.kill();
  const { code, stdout } = await child.done;
  assert.deepEqual([code, stdout], [0, "ready\nasked to end\n"]);
});

test("the server gets its words and the user's umask unchanged", async () => {
  const strict = gate({ command: ["sh", "-c", `umask 077; exec "$0" "$@"`, binary] });
  const { stdout } = await strict.run(["proxy", "--", "sh", "-c", `umask; printf '%s\\n' "$@"`, "sh", "--json", "[a,b]", "$HOME"]);
  assert.equal(stdout, "0077\n--json\n[a,b]\n$HOME\n");
});

test("a command that is missing or unknown is named as the cause", async () => {
  const [missing, unknown] = await Promise.all([proofgate.run(["proxy"]), proofgate.run(["proxy", "--", "no-such-server"])]);
  assert.deepEqual([missing.code, unknown.code], [2, 3]);
  assert.match(missing.stderr, /-- COMMAND/);
  assert.match(unknown.stderr, /no-such-server is not installed/);
});
