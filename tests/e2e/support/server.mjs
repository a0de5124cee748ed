import { once } from "node:events";
import { createServer } from "node:http";

/** An HTTP server on a free loopback port, with its address as `url`. It does not keep the process alive. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1").unref();
  server.on("connection", (socket) => socket.unref());
  await once(server, "listening");
  server.url = `http://127.0.0.1:${server.address().port}`;
  return server;
}
