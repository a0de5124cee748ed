#pragma once

#include "app/application.hpp"
#include "base/process.hpp"

namespace proofgate::mcp {

struct ProxySettings {
  // Its directory is also where the guard takes the agent to work.
  base::Command server;
  // Without one, the policy's.
  std::optional<std::string> mandate;
  // As in app::GuardRequest.
  bool every_change = true;
};

// Starts an MCP server and stands between it and the host until it ends. Returns the server's exit code.
int run_proxy(app::Application& application, const ProxySettings& settings, int input, int output,
              const base::Cancellation& interrupted);

}  // namespace proofgate::mcp
