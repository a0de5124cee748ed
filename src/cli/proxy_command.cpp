#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/file_mask.hpp"
#include "cli/interruption.hpp"
#include "mcp/proxy/proxy.hpp"

namespace proofgate::cli {
namespace {

ExitCode guard_server(const Arguments& arguments) {
  const std::vector<std::string> words = arguments.values("COMMAND");
  if (words.empty()) throw base::UsageError("Name the server to start: proofgate proxy --mandate TEXT -- COMMAND...");
  const mcp::ProxySettings settings{
      .server = {.arguments = words, .directory = fs::current_path(), .file_mask = replace_file_mask()},
      .mandate = arguments.value("--mandate"),
      .every_change = !arguments.has("--lenient")};
  app::Application application;
  const base::Cancellation interrupted = cancel_on_interruption();
  const int code = mcp::run_proxy(application, settings, STDIN_FILENO, STDOUT_FILENO, interrupted);
  if (code == 0 || interrupted.cancelled()) return ExitCode::success;
  throw base::Error(fmt::format("{} ended with exit code {}. Start it without the proxy to see why.", words[0], code));
}

}  // namespace

std::vector<Command> proxy_commands() {
  using Takes = Option::Takes;
  return {
      {"proxy",
       "Start another MCP server, and let through only the tool calls that the gate allows",
       {{"COMMAND", "After --: the server's program and its arguments", Takes::rest},
        {"--mandate", "What the user asks of the agent; else the policy's mandate"},
        {"--lenient", "Let ordinary changes pass: guard only what spends, sends, ships or destroys", Takes::nothing}},
       guard_server}};
}

}  // namespace proofgate::cli
