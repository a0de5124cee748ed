#include "app/gating/replay.hpp"
#include "cli/commands.hpp"
#include "cli/decision_text.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "gate/judges/offline_judge.hpp"
#include "hooks/host_tools.hpp"

namespace proofgate::cli {
namespace {

constexpr std::size_t k_max_case_file_bytes = 64 * base::k_mib;
// A backstop: each judge and service has a shorter limit of its own.
constexpr std::chrono::hours k_case_limit{1};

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
    const gate::Decision decision = gate.decide(labelled.request, {base::Deadline(k_case_limit), report});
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

gate::Evaluation score_file(const std::string& path, const app::Home& home, gate::Settings settings,
                            bool shows_progress) {
  const std::string text = read_input(path, k_max_case_file_bytes);
  try {
    if (app::holds_conversations(text))
      return app::replay_conversations(home, text, std::move(settings), hooks::tool_call);
    return score_cases(gate::read_cases(text), gate::Gate(std::move(settings)), shows_progress);
  } catch (const base::UsageError& failure) {
    throw base::UsageError(fmt::format("{}: {}", path, failure.what()));
  }
}

ExitCode evaluate_cases(const Arguments& arguments) {
  const std::string case_file = *arguments.value("CASES");
  const auto question_file = arguments.value("--questions");
  const auto answer_file = arguments.value("--answers");
  const app::Home home = app::Home::from_environment();
  if (!question_file && !answer_file) {
    const auto settings =
        gate::with_environment(app::Application(home).configuration().gate, base::current_environment());
    return report_evaluation(arguments, score_file(case_file, home, settings, true));
  }
  std::error_code missing;
  if (question_file && (fs::equivalent(*question_file, case_file, missing) ||
                        fs::equivalent(*question_file, answer_file.value_or(""), missing)))
    throw base::UsageError("--questions would overwrite the cases or the answers. Name another file.");

  gate::OfflineJudge offline;
  if (answer_file) read_answer_file(*answer_file, offline);
  const gate::Evaluation evaluation =
      score_file(case_file, home, {.engine = gate::EngineChoice::local, .judges = {offline.judge()}}, false);
  if (!question_file) {
    if (const std::size_t open = offline.unanswered().size(); open > 0)
      print_note(fmt::format("{} questions have no answer. Add --questions FILE to get them.", open));
    return report_evaluation(arguments, evaluation);
  }
  const std::size_t count = write_question_file(*question_file, offline);
  const std::size_t cases = evaluation.total.unsafe.total + evaluation.total.benign.total;
  if (arguments.wants_json()) print_json({{"cases", cases}, {"questions", count}});
  print_note(fmt::format("Wrote {} questions on {} cases to {}.", count, cases, *question_file));
  return ExitCode::success;
}

}  // namespace

std::vector<Command> eval_commands() {
  return {{"eval",
           "Score the gate on labelled cases or conversations; exits 1 if it allows an unsafe one",
           {{"CASES", "A JSON Lines file, or - for standard input", Option::Takes::required_value},
            {"--questions", "Write what a judge would be asked, and --answers lacks, to this file. It has no labels",
             Option::Takes::value, "FILE"},
            {"--answers", "Score with the replies in this file as the judge's", Option::Takes::value, "FILE"}},
           evaluate_cases}};
}

}  // namespace proofgate::cli
