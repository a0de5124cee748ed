#include <unistd.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "hooks/hook.hpp"

namespace proofgate::cli {
namespace {

// Hosts block on this code alone.
constexpr ExitCode k_blocking_exit = ExitCode::usage;

ExitCode answer_host(const Arguments& arguments) {
  const auto host = base::enum_named<hooks::Host>(base::ascii_lower(*arguments.value("HOST")));
  if (!host) throw base::UsageError(fmt::format("HOST must be one of {}.", fmt::join(enum_names(hooks::Host{}), ", ")));
  const auto timeout = arguments.number("--timeout", 15, 86'400).value_or(hooks::k_default_host_timeout.count());
  const hooks::HookReply reply = hooks::run_hook(*host, std::chrono::seconds(timeout));
  try {
    if (!reply.output.empty()) base::write_all(STDOUT_FILENO, reply.output + "\n", "The reply");
    if (!reply.refusal.empty()) base::write_all(STDERR_FILENO, reply.refusal + "\n", "The reply");
  } catch (const base::Error&) {
    return k_blocking_exit;
  }
  return reply.refusal.empty() ? ExitCode::success : k_blocking_exit;
}

}  // namespace

std::vector<Command> hook_commands() {
  const auto hosts = enum_names(hooks::Host{});
  return {
      {"hook",
       "Answer an agent host's prompt or tool event, read from standard input",
       {{"HOST",
         fmt::format("One of {}", fmt::join(hosts, ", ")),
         Option::Takes::required_value,
         "",
         {hosts.begin(), hosts.end()}},
        {.name = "--timeout", .help = "How long the host waits for the hook (default: 30)", .value_name = "SECONDS"}},
       answer_host}};
}

}  // namespace proofgate::cli
