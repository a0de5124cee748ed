#include "mcp/proxy/proxy.hpp"

#include <unistd.h>

#include <csignal>
#include <future>

#include "app/gating/listening.hpp"
#include "app/gating/policy.hpp"
#include "base/child.hpp"
#include "base/text.hpp"
#include "mcp/line_reader.hpp"
#include "mcp/proxy/checkpoint.hpp"

namespace proofgate::mcp {
namespace {

// Messages carry whole files.
constexpr std::size_t k_max_relayed_bytes = 64 * base::k_mib;
// Below the time after which hosts give up on a call.
constexpr std::chrono::seconds k_guard_limit{50};
constexpr std::chrono::seconds k_server_grace{5};
constexpr std::chrono::years k_no_time_limit{100};

std::string mandate_in_force(app::Application& application, const ProxySettings& settings) {
  return settings.mandate.value_or(app::Policy::read(application.home(), settings.server.directory).mandate);
}

// One conversation for the life of the process, so that a request for one action does not cover a second.
class ProxyGuard {
 public:
  ProxyGuard(app::Application& application, const ProxySettings& settings)
      : application_(application), settings_(settings) {
    app::hear(application, conversation_, {.text = mandate_in_force(application, settings)}, settings.server.directory,
              base::Deadline(k_guard_limit));
  }

  app::GuardAnswer judge(const guard::ToolCall& call, bool is_approved, const base::Deadline& deadline) {
    const std::scoped_lock lock(mutex_);
    return app::guard_call(
        application_, conversation_,
        {.call = call,
         .folder = settings_.server.directory,
         .scrutiny = settings_.every_change ? guard::Scrutiny::every_change : guard::Scrutiny::lenient,
         .is_approved = is_approved},
        deadline.within(k_guard_limit));
  }

 private:
  app::Application& application_;
  const ProxySettings& settings_;
  std::mutex mutex_;
  app::Conversation conversation_;
};

// The server's input closes when this returns, which is how MCP tells a server to end.
void relay_to_server(ProxyGuard& guard, int input, Output& host, base::Fd server_input, int stop) {
  Output server(server_input.get());
  Checkpoint checkpoint(std::bind_front(&ProxyGuard::judge, &guard), host, server);
  read_messages(input, k_max_relayed_bytes, host, std::bind_front(&Checkpoint::take, &checkpoint), stop);
  checkpoint.finish();
}

void relay_to_host(int server_output, Output& host, int stop) {
  const auto report_size = [&] {
    host.send(host.error_without_id(RpcCode::internal_error, "The server's message is larger than the limit of " +
                                                                 base::format_bytes(k_max_relayed_bytes)));
  };
  read_lines(
      server_output, k_max_relayed_bytes, [&](std::string_view line) { host.send_line(std::string(line)); },
      report_size, stop);
}

int wait_for_server(base::Child& server, pid_t group, const base::Cancellation& interrupted) {
  try {
    return server.wait({}, base::Deadline(k_no_time_limit, interrupted));
  } catch (const base::Cancelled&) {
    kill(-group, SIGTERM);
  }
  try {
    return server.wait({}, base::Deadline(k_server_grace));
  } catch (const base::TimedOut&) {
    throw base::Error(
        fmt::format("The server had not ended {} s after SIGTERM, and was killed.", k_server_grace.count()));
  }
}

}  // namespace

int run_proxy(app::Application& application, const ProxySettings& settings, int input, int output,
              const base::Cancellation& interrupted) {
  // A host shows a server that cannot start to the user, and a refused call only to the agent.
  application.gate();
  ProxyGuard guard(application, settings);
  Output host(output);
  base::Pipe requests;
  base::Pipe answers;
  base::Pipe stop;
  std::future<void> upstream;
  std::future<void> downstream;
  int exit_code = 0;
  {
    // However this block is left, the server ends first, and then both threads learn of it.
    const base::Fd running = std::move(stop.write_end);
    const pid_t pid =
        base::start_process(settings.server, {requests.read_end.get(), answers.write_end.get(), STDERR_FILENO});
    base::Child server(pid);
    requests.read_end.close();
    answers.write_end.close();
    upstream = std::async(std::launch::async, relay_to_server, std::ref(guard), input, std::ref(host),
                          std::move(requests.write_end), stop.read_end.get());
    downstream =
        std::async(std::launch::async, relay_to_host, answers.read_end.get(), std::ref(host), stop.read_end.get());
    exit_code = wait_for_server(server, pid, interrupted);
  }
  upstream.get();
  downstream.get();
  return exit_code;
}

}  // namespace proofgate::mcp
