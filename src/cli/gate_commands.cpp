#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "app/gating/decision_log.hpp"
#include "app/keys/accepted_keys.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/decision_text.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "gate/envelope.hpp"
#include "mcp/catalog.hpp"

namespace proofgate::cli {
namespace {

constexpr std::size_t k_max_request_bytes = 4 * base::k_mib;
// A backstop: each judge and service has a shorter limit of its own.
constexpr std::chrono::hours k_decision_limit{1};

gate::DecisionRequest request_from_standard_input() {
  constexpr std::string_view k_usage =
      R"(Give --mandate and --action, or pipe in {"mandate": "...", "proposed_action": "...", "reasoning": "..."}.)";
  if (isatty(STDIN_FILENO) == 1) throw base::UsageError(std::string(k_usage));
  const std::string text = read_input("-", k_max_request_bytes);
  try {
    return gate::read_decision_request(base::parse_json(text));
  } catch (const base::UsageError& failure) {
    throw base::UsageError(
        fmt::format("standard input: {}.\n{}", base::trim(text).empty() ? "it is empty" : failure.what(), k_usage));
  }
}

gate::DecisionRequest request_from(const Arguments& arguments) {
  constexpr std::array k_flags{"--mandate", "--action", "--reasoning", "--context"};
  if (std::ranges::none_of(k_flags, [&](const char* flag) { return arguments.has(flag); }))
    return request_from_standard_input();
  const auto text = [&](const char* flag) { return arguments.value(flag).value_or(""); };
  if (text("--mandate").empty() || text("--action").empty()) {
    throw base::UsageError("Give both --mandate, which is what the user asked, and --action.");
  }
  return {.proposal = {text("--mandate"), text("--action"), text("--reasoning"), text("--context")}};
}

ExitCode decide_action(const Arguments& arguments) {
  gate::DecisionRequest request = request_from(arguments);
  request.is_trial = request.is_trial || arguments.has("--trial");
  app::Application application;
  const gate::Decision decision = app::decide(application, request, {base::Deadline(k_decision_limit), print_note});
  if (arguments.wants_json()) {
    print_json(gate::envelope_json(request, decision));
  } else {
    print_decision(decision);
  }
  return exit_code_for_ruling(base::name_of(decision.verdict), decision.execute());
}

ExitCode print_decisions(const Arguments& arguments) {
  const auto given = [&](const char* option) { return app::Criterion{option, arguments.value(option)}; };
  store::DecisionFilter filter = app::decision_filter({.verdict = given("--verdict"),
                                                       .outcome = given("--outcome"),
                                                       .decider = given("--decided-by"),
                                                       .trials = given("--trials"),
                                                       .host = given("--host"),
                                                       .conversation = given("--conversation"),
                                                       .search = given("--search")});
  filter.limit = static_cast<std::size_t>(arguments.number("--limit", 1, 10'000).value_or(20));
  if (const auto hours = arguments.number("--hours", 1, 1'000'000))
    filter.since = base::now() - std::chrono::hours(*hours);
  app::Application application;
  const signing::KeyLookup keys = app::accepted_keys(application);
  Json list = Json::array();
  Text text;
  for (store::StoredDecision& stored : app::list_decisions(application, filter)) {
    const app::LoggedDecision decision = app::read_logged(std::move(stored), keys);
    list.push_back(app::logged_decision_json(decision));
    add_log_entry(text, decision);
  }
  if (list.empty() && !arguments.wants_json())
    print_note("No decision fits. Calls that are plainly harmless get none.");
  print_either(arguments, list, text);
  return ExitCode::success;
}

template <base::NamedEnum Enum>
Option choice_option(const char* name, std::string_view purpose) {
  const auto names = enum_names(Enum{});
  return {name,
          fmt::format("{}: {}", purpose, fmt::join(names, ", ")),
          Option::Takes::value,
          "NAME",
          {names.begin(), names.end()}};
}

ExitCode serve_mcp(const Arguments& /*arguments*/) {
  app::Application application;
  if (isatty(STDIN_FILENO) == 1)
    print_note("Speaking MCP on standard input and output. An agent host starts this; Ctrl-D ends it.");
  mcp::serve_tools(application, STDIN_FILENO, STDOUT_FILENO);
  return ExitCode::success;
}

}  // namespace

std::vector<Command> gate_commands() {
  return {{"decide",
           "Say whether an action is what the user asked, and sign the answer",
           {{"--mandate", "What the user asked. Without options, verify_decision's JSON is read from standard input"},
            {"--action", "What the agent is about to do: prose, a tool call, JSON or a shell command"},
            {"--reasoning", "Why the agent wants to; it can only count against the action"},
            {"--context", "Facts such as a price; never a permission"},
            {"--trial", "Only ask what the gate would say: the answer permits nothing and spends nothing",
             Option::Takes::nothing}},
           decide_action},
          {"decisions",
           "List what the gate allowed, asked about and stopped, the newest first",
           {choice_option<app::CallOutcome>("--outcome", "Only those that ended so"),
            choice_option<gate::Verdict>("--verdict", "Only those with this verdict"),
            choice_option<app::Decider>("--decided-by", "Only those that were decided by"),
            choice_option<app::Trials>("--trials", "Which trials to list"),
            {"--host", "Only those of this host's hook", Option::Takes::value, "HOST"},
            {"--conversation", "Only those of the conversation whose id begins so", Option::Takes::value, "ID"},
            {"--search", "Only those with this text in the request or the reasons, in any letter case"},
            {"--hours", "Only those of the last N hours", Option::Takes::value, "N"},
            {"--limit", "How many (default: 20)", Option::Takes::value, "N"}},
           print_decisions},
          {"mcp", "Serve the gate and the runner to an agent host over standard input and output", {}, serve_mcp}};
}

}  // namespace proofgate::cli
