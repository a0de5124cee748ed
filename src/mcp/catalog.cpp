#include "mcp/catalog.hpp"

#include "mcp/server.hpp"

namespace proofgate::mcp {

void serve_tools(app::Application& application, int input, int output) {
  // A host shows a server that cannot start to the user, and a failing tool only to the agent.
  application.gate();
  Tools tools = gate_tools(application);
  tools.merge(runner_tools(application));
  serve(tools, input, output);
}

}  // namespace proofgate::mcp
