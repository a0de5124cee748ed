// The first process of a network namespace: offers the scripted model's socket on loopback, and runs a command.
// usage: node model-bridge.mjs PORT SOCKET COMMAND...
import { spawn } from "node:child_process";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

const [port, socket, program, ...args] = process.argv.slice(2);
createServer((client) => pipeline(client, connect(socket), client, () => {})).listen(port, "127.0.0.1", () => {
  spawn(program, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 128));
});
