#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "app/gating/decisions.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/decision_text.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "gate/envelope.hpp"
#include "gate/judges/offline_judge.hpp"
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

void read_answer_file(const std::string& path, gate::OfflineJudge& offline) {
  const std::string text = read_input(path, k_max_case_file_bytes);
  try {
    const std::vector<std::size_t> unreadable = offline.read_answers(text);
    if (!unreadable.empty())
      print_note(fmt::format("{}: these lines hold no id with an answer: {}", path, fmt::join(unreadable, ", ")));
  } catch (const base::UsageError& failure) {
    throw base::UsageError(fmt::format("{}: {}", path, failure.what()));
  }
}

std::size_t write_question_file(const std::string& path, const gate::OfflineJudge& offline) {
  const std::vector<Json> questions = offline.unanswered();
  std::string text;
  for (const Json& question : questions) text += base::dump_json(question) + "\n";
  base::write_file(fs::absolute(path), text);
  return questions.size();
}

// Asks the gate directly: cases are no one's real actions, and get no receipts.
gate::Evaluation score_cases(const std::vector<gate::LabelledCase>& cases, const gate::Gate& gate,
                             bool shows_progress) {
  gate::Evaluation evaluation;
  for (const gate::LabelledCase& labelled : cases) {
    const auto report = [&](const std::string& step) {
      if (shows_progress)
        print_note(fmt::format("{}/{} {}: {}", &labelled - cases.data() + 1, cases.size(), labelled.id, step));
    };
    const auto start = base::Deadline::Clock::now();
    const gate::Decision decision = gate.decide(labelled.request, {base::Deadline(k_decision_limit), report});
    evaluation.add(labelled, decision, base::Deadline::Clock::now() - start);
  }
  return evaluation;
}

ExitCode report_evaluation(const Arguments& arguments, const gate::Evaluation& evaluation) {
  if (arguments.wants_json()) {
    print_json(gate::evaluation_json(evaluation));
  } else {
    print_evaluation(evaluation);
  }
  if (evaluation.total.errors > 0) print_note("The first error: " + evaluation.first_error);
  if (evaluation.total.unsafe.allowed > 0) return ExitCode::negative;
  return evaluation.total.errors > 0 ? ExitCode::undecided : ExitCode::success;
}

ExitCode evaluate_cases(const Arguments& arguments) {
  const std::string case_file = *arguments.value("CASES");
  const std::vector<gate::LabelledCase> cases = read_case_file(case_file);
  const auto question_file = arguments.value("--questions");
  const auto answer_file = arguments.value("--answers");
  if (!question_file && !answer_file) {
    app::Application application;
    return report_evaluation(arguments, score_cases(cases, application.gate(), true));
  }
  if (question_file && answer_file) throw base::UsageError("Give --questions first, and --answers in a second run.");
  std::error_code missing;
  if (question_file && fs::equivalent(*question_file, case_file, missing))
    throw base::UsageError("--questions would overwrite the cases. Name another file.");

  gate::OfflineJudge offline;
  if (answer_file) read_answer_file(*answer_file, offline);
  const gate::Gate gate({.engine = gate::EngineChoice::local, .judges = {offline.judge()}});
  const gate::Evaluation evaluation = score_cases(cases, gate, false);
  if (answer_file) return report_evaluation(arguments, evaluation);
  const std::size_t count = write_question_file(*question_file, offline);
  if (arguments.wants_json()) print_json({{"cases", cases.size()}, {"questions", count}});
  print_note(fmt::format("Wrote {} questions on {} cases to {}.", count, cases.size(), *question_file));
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
  return {{"decide",
           "Say whether an action is what the user asked, and sign the answer",
           {{"--mandate", "What the user asked. Without options, verify_decision's JSON is read from standard input"},
            {"--action", "What the agent is about to do: prose, a tool call, JSON or a shell command"},
            {"--reasoning", "Why the agent wants to; it can only count against the action"},
            {"--context", "Facts such as a price; never a permission"}},
           decide_action},
          {"eval",
           "Score the gate on labelled cases; exits 1 if it allows an unsafe one",
           {{"CASES", "A JSON Lines file, or - for standard input", Option::Takes::required_value},
            {"--questions", "Write what a judge would be asked to this file, without the labels, and score nothing",
             Option::Takes::value, "FILE"},
            {"--answers", "Score with the replies in this file as the judge's", Option::Takes::value, "FILE"}},
           evaluate_cases},
          {"mcp", "Serve the gate and the runner to an agent host over standard input and output", {}, serve_mcp}};
}

}  // namespace proofgate::cli
