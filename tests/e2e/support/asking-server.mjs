// An MCP server of revision 2026-07-28, whose one tool asks a question of its own.
import { acceptedContent, inputRequired, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const requestedSchema = { type: "object", properties: { allow: { type: "boolean" } } };
const question = inputRequired.elicit({ message: "The server asks too", requestedSchema });

serveStdio(() => {
  const server = new McpServer({ name: "asking", version: "1.0.0" });
  server.registerTool("delete_archive", {}, ({ mcpReq }) =>
    acceptedContent(mcpReq.inputResponses, "own")?.allow
      ? { content: [{ type: "text", text: "deleted" }] }
      : inputRequired({ inputRequests: { own: question } }),
  );
  return server;
});
