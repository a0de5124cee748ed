#pragma once

#include "app/application.hpp"
#include "mcp/tool.hpp"

namespace proofgate::mcp {

// Each handler has its definition in tools.json.
Tools gate_tools(app::Application& application);
Tools runner_tools(app::Application& application);

// Serves all the tools until `input` ends. Throws base::UsageError at once if the gate's settings are wrong.
void serve_tools(app::Application& application, int input, int output);

}  // namespace proofgate::mcp
