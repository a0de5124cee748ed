#include <sys/resource.h>

#include "app/work/worker.hpp"
#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/output.hpp"
#include "http/api.hpp"

namespace proofgate::cli {
namespace {

constexpr const char* k_default_address = "127.0.0.1:8787";

// The usual soft limit of 1024 would leave runs no descriptors beside a full house of connections.
void raise_descriptor_limit(std::size_t connections) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::clamp<rlim_t>(connections + 2048, limit.rlim_cur, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
}

template <typename Process>
ExitCode drain_when_interrupted(Process& process, const base::Cancellation& interruption) {
  while (!interruption.cancelled()) std::this_thread::sleep_for(base::Deadline::k_poll_interval);
  process.log().write(app::Level::info, "draining",
                      {{"hint", "Runs in progress may end first. Signal again to stop at once."}});
  process.drain();
  process.log().write(app::Level::info, "stopped");
  return ExitCode::success;
}

ExitCode serve(const Arguments& arguments) {
  const auto address = http::Address::parse(arguments.value("--listen").value_or(k_default_address));
  store::Capacity capacity;
  if (const auto workers = arguments.number("--workers", 0, 256)) capacity.active = *workers;
  if (const auto waiting = arguments.number("--queue", 1, 1'000'000)) capacity.waiting = *waiting;
  const base::Cancellation interruption = cancel_on_interruption();

  app::Application application;
  const app::ServerSettings& settings = application.configuration().server;
  const app::Exposure exposure = arguments.has("--public")
                                     ? app::Exposure::open_to_public
                                     : app::exposure_of(http::is_loopback(address.host), settings);
  raise_descriptor_limit(settings.connections);
  app::Service service(application, capacity, exposure);
  http::Api api(service, address);
  http::Server server(address, http::server_limits(settings, exposure));
  service.start();
  server.serve(api);

  const std::string url = server.address().url();
  service.log().write(app::Level::info, "listening",
                      {{"url", url}, {"workers", capacity.active}, {"queue", capacity.waiting}});
  print_either(arguments, {{"url", url}}, Text().line("Listening on " + url));
  return drain_when_interrupted(service, interruption);
}

ExitCode work_for_servers(const Arguments& arguments) {
  const auto runs_at_once = arguments.number("--workers", 1, 256).value_or(1);
  const base::Cancellation interruption = cancel_on_interruption();
  app::Application application;
  app::Worker worker(application, runs_at_once);
  worker.log().write(app::Level::info, "working", {{"workers", runs_at_once}});
  print_either(arguments, {{"workers", runs_at_once}}, Text().line("Waiting for runs"));
  return drain_when_interrupted(worker, interruption);
}

ExitCode add_token(const Arguments& arguments) {
  app::Application application;
  const std::string name = *arguments.value("NAME");
  const std::string secret = app::issue_token(application.store().callers(), name, arguments.has("--operator"));
  print_either(arguments, {{"name", name}, {"token", secret}}, Text().line(secret));
  print_note("Keep this token now: only its hash is stored. From now on the server asks every caller for a token.");
  return ExitCode::success;
}

ExitCode list_tokens(const Arguments& arguments) {
  app::Application application;
  Json list = Json::array();
  Text text;
  for (const store::Token& token : application.store().callers().tokens()) {
    if (token.revoked_at) continue;
    const std::string created = base::format_time(token.created_at);
    list.push_back({{"name", token.name}, {"operator", token.is_operator}, {"createdAt", created}});
    text.line(fmt::format("{}  {:<8}  {}", created, token.is_operator ? "operator" : "member", token.name));
  }
  if (arguments.wants_json()) {
    print_json(list);
  } else if (list.empty()) {
    print_note("No token is in use. `proofgate tokens add NAME` makes one.");
  } else {
    text.print();
  }
  return ExitCode::success;
}

ExitCode revoke_named_token(const Arguments& arguments) {
  app::Application application;
  const std::string name = *arguments.value("NAME");
  app::revoke_token(application.store().callers(), name);
  print_either(arguments, {{"name", name}, {"revoked", true}},
               Text().line(fmt::format("The token {} no longer works.", name)));
  return ExitCode::success;
}

}  // namespace

std::vector<Command> serve_commands() {
  using Takes = Option::Takes;
  const Option name{"NAME", "Who or what has the token", Takes::required_value};
  return {{"serve",
           "Serve the HTTP API, and work off its queue",
           {{"--listen", fmt::format("Default: {}. Any other host needs tokens or --public", k_default_address),
             Takes::value, "HOST:PORT"},
            {"--workers", "Runs at once (default: 1)", Takes::value, "N"},
            {"--queue", "Runs that may wait (default: 5)", Takes::value, "N"},
            {"--public", "Let anyone start runs, within rate limits; lists and decisions still need a token",
             Takes::nothing}},
           serve},
          {"worker",
           "Work off the queue in PostgreSQL, with no signing key",
           {{"--workers", "Runs at once (default: 1)", Takes::value, "N"}},
           work_for_servers},
          {"tokens", "Manage the server's bearer tokens"},
          {"tokens add",
           "Make a token and print it",
           {name, {"--operator", "It sees every run and decision, and not only its own", Takes::nothing}},
           add_token},
          {"tokens list", "List the tokens in use", {}, list_tokens},
          {"tokens revoke", "Withdraw a token", {name}, revoke_named_token}};
}

}  // namespace proofgate::cli
