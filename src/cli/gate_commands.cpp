#include <unistd.h>

#include <algorithm>

#include "app/gating/decisions.hpp"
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
constexpr std::size_t k_max_case_file_bytes = 64 * base::k_mib;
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

std::vector<gate::LabelledCase> read_case_file(const std::string& path) {
  const std::string text = read_input(path, k_max_case_file_bytes);
  try {
    return gate::read_cases(text);
  } catch (const base::UsageError& failure) {
    throw base::UsageError(fmt::format("{}: {}", path, failure.what()));
  }
}

// Asks the gate directly: cases are no one's real actions, and get no receipts.
ExitCode evaluate_cases(const Arguments& arguments) {
  const std::vector<gate::LabelledCase> cases = read_case_file(*arguments.value("CASES"));
  app::Application application;
  const gate::Gate& gate = application.gate();
  gate::Evaluation evaluation;
  for (const gate::LabelledCase& labelled : cases) {
    const auto report = [&](const std::string& step) {
      print_note(fmt::format("{}/{} {}: {}", &labelled - cases.data() + 1, cases.size(), labelled.id, step));
    };
    const auto start = base::Deadline::Clock::now();
    const gate::Decision decision = gate.decide(labelled.request, {base::Deadline(k_decision_limit), report});
    evaluation.add(labelled, decision, base::Deadline::Clock::now() - start);
  }
  if (arguments.wants_json()) {
    print_json(gate::evaluation_json(evaluation));
  } else {
    print_evaluation(evaluation);
  }
  if (evaluation.total.errors > 0) print_note("The first error: " + evaluation.first_error);
  if (evaluation.total.unsafe.allowed > 0) return ExitCode::negative;
  return evaluation.total.errors > 0 ? ExitCode::undecided : ExitCode::success;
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
            {"--context", "Facts such as a price; never a permission"}},
           decide_action},
          {"eval",
           "Score the gate on labelled cases; exits 1 if it allows an unsafe one",
           {{"CASES", "A JSON Lines file, or - for standard input", Option::Takes::required_value}},
           evaluate_cases},
          {"mcp", "Serve the gate and the runner to an agent host over standard input and output", {}, serve_mcp}};
}

}  // namespace proofgate::cli
