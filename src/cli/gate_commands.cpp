#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "app/gating/decision_log.hpp"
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
  const gate::DecisionRequest request = request_from(arguments);
  app::Application application;
  const gate::Decision decision = app::decide(application, request, {base::Deadline(k_decision_limit), print_note});
  if (arguments.wants_json()) {
    print_json(gate::envelope_json(request, decision));
  } else {
    print_decision(decision);
  }
  return exit_code_for_ruling(base::name_of(decision.verdict), decision.execute());
}

app::DecisionFilter decision_filter(const Arguments& arguments) {
  app::DecisionFilter filter{.host = arguments.value("--host").value_or(""),
                             .conversation = arguments.value("--conversation").value_or(""),
                             .text = arguments.value("--search").value_or(""),
                             .limit = static_cast<std::size_t>(arguments.number("--limit", 1, 10'000).value_or(20))};
  if (const auto hours = arguments.number("--hours", 1, 1'000'000))
    filter.since = base::now() - std::chrono::hours(*hours);
  if (const auto name = arguments.value("--outcome")) {
    filter.outcome = base::enum_named<app::CallOutcome>(base::ascii_lower(*name));
    if (!filter.outcome)
      throw base::UsageError(
          fmt::format("--outcome must be one of {}.", fmt::join(enum_names(app::CallOutcome{}), ", ")));
  }
  return filter;
}

ExitCode print_decisions(const Arguments& arguments) {
  app::Application application;
  const auto decisions = app::list_decisions(application, decision_filter(arguments));
  Json list = Json::array();
  Text text;
  for (const store::StoredDecision& decision : decisions) {
    const evidence::DecisionStatement& statement = decision.statement;
    const std::string_view outcome = base::name_of(app::outcome_of(decision));
    list.push_back(app::stored_decision_json(decision));
    list.back()["outcome"] = outcome;
    text.add(fmt::format("{}  {}Z  ", statement.id.substr(0, 12), statement.created_at.substr(0, 16)))
        .add(fmt::format("{:<8}", outcome), tone_of(exit_code_for_ruling(statement.verdict, statement.execute)))
        .line(fmt::format("  {}", base::head(base::cut(app::subject_of(decision), "\n").first, 100)));
  }
  if (decisions.empty() && !arguments.wants_json())
    print_note("No decision fits. Calls that are plainly harmless get none.");
  print_either(arguments, list, text);
  return ExitCode::success;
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
  const auto outcomes = enum_names(app::CallOutcome{});
  return {{"decide",
           "Say whether an action is what the user asked, and sign the answer",
           {{"--mandate", "What the user asked. Without options, verify_decision's JSON is read from standard input"},
            {"--action", "What the agent is about to do: prose, a tool call, JSON or a shell command"},
            {"--reasoning", "Why the agent wants to; it can only count against the action"},
            {"--context", "Facts such as a price; never a permission"}},
           decide_action},
          {"decisions",
           "List what the gate allowed, asked about and stopped, the newest first",
           {{"--outcome",
             fmt::format("Only those that ended so: {}", fmt::join(outcomes, ", ")),
             Option::Takes::value,
             "NAME",
             {outcomes.begin(), outcomes.end()}},
            {"--host", "Only those of this host's hook", Option::Takes::value, "HOST"},
            {"--conversation", "Only those of the conversation whose id begins so", Option::Takes::value, "ID"},
            {"--search", "Only those with this text in the action or an objection"},
            {"--hours", "Only those of the last N hours", Option::Takes::value, "N"},
            {"--limit", "How many (default: 20)", Option::Takes::value, "N"}},
           print_decisions},
          {"mcp", "Serve the gate and the runner to an agent host over standard input and output", {}, serve_mcp}};
}

}  // namespace proofgate::cli
