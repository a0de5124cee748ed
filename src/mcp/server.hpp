#pragma once

#include "mcp/tool.hpp"

namespace proofgate::mcp {

// Speaks MCP, one JSON-RPC message a line, until `input` ends. Calls that are still open then get a few seconds.
void serve(const Tools& tools, int input, int output);

}  // namespace proofgate::mcp
