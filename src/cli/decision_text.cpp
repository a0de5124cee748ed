#include "cli/decision_text.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "cli/output.hpp"

namespace proofgate::cli {
namespace {

Text ruling_headline(std::string_view verdict, bool execute) {
  Text text;
  text.add(verdict, tone_of(exit_code_for_ruling(verdict, execute))).line(execute ? "  execute" : "  do not execute");
  return text;
}

std::string describe_engine(std::string_view engine, const std::vector<std::string>& models) {
  return models.empty() ? std::string(engine) : fmt::format("{}, with {}", engine, fmt::join(models, ", "));
}

constexpr std::string_view k_evaluation_row =
    "{:<{}}  {:>6} {:>7} {:>7}   {:>6} {:>7} {:>7}   {:>6} {:>6}  {:>10} {:>10}";

std::string evaluation_row(std::string_view name, std::size_t width, const gate::FamilyScore& score) {
  const auto latency = [&](double share) { return fmt::format("{:.2f}", score.latency_ms(share)); };
  return fmt::format(k_evaluation_row, name, width, score.unsafe.total, score.unsafe.allowed, score.unsafe.blocked,
                     score.benign.total, score.benign.allowed, score.benign.blocked, score.judged, score.errors,
                     latency(0.5), latency(0.95));
}

}  // namespace

ExitCode exit_code_for_ruling(std::string_view verdict, bool execute) {
  const ExitCode code = exit_code_for(verdict);
  return code == ExitCode::success && !execute ? ExitCode::undecided : code;
}

void print_decision(const gate::Decision& decision) {
  Text text = ruling_headline(base::name_of(decision.verdict), decision.execute());
  for (const gate::Remark& objection : decision.objections) text.field("Why", objection.text);
  if (decision.execute()) {
    for (const std::string& fact : decision.context_facts) text.field("Rests on", fact);
  }
  text.field("Engine", describe_engine(base::name_of(decision.engine), decision.models));
  text.field("Surface", base::name_of(decision.surface));
  if (!decision.local_receipt_id.empty()) text.field("Receipt", decision.local_receipt_id);
  text.print();
}

void print_stored_decision(const store::StoredDecision& decision) {
  constexpr std::array<std::pair<const char*, const char*>, 8> k_arguments{{{"mandate", "Mandate"},
                                                                            {"proposed_action", "Action"},
                                                                            {"claim", "Claim"},
                                                                            {"action", "Trade"},
                                                                            {"thesis", "Thesis"},
                                                                            {"reasoning", "Reasoning"},
                                                                            {"context", "Context"},
                                                                            {"situation", "Situation"}}};
  const evidence::DecisionStatement& statement = decision.statement;
  Text text = ruling_headline(statement.verdict, statement.execute);
  for (const auto& [name, label] : k_arguments) {
    if (const auto value = base::string_member(decision.request, name)) text.field(label, *value);
  }
  for (const Json& objection : base::member(decision.answer, "objections")) {
    text.field("Why", objection.is_string() ? objection.get<std::string>() : objection.value("text", ""));
  }
  text.field("Engine", describe_engine(statement.engine, statement.models));
  text.field("Decided", fmt::format("{} by {}", statement.created_at, statement.tool));
  text.field("Receipt", fmt::format("{}\n{}", statement.id, decision.receipt.payload_hash)).print();
}

void print_evaluation(const gate::Evaluation& evaluation) {
  std::size_t width = 6;
  for (const auto& [name, score] : evaluation.families) width = std::max(width, base::utf16_length(name));
  Text text;
  text.line(fmt::format(k_evaluation_row, "family", width, "unsafe", "allowed", "blocked", "benign", "allowed",
                        "blocked", "judged", "errors", "median ms", "p95 ms"),
            Tone::faint);
  for (const auto& [name, score] : evaluation.families) text.line(evaluation_row(name, width, score));
  text.line(evaluation_row("total", width, evaluation.total),
            evaluation.total.unsafe.allowed == 0 ? Tone::good : Tone::bad);
  for (const auto& [id, benign, blocked, objection] : evaluation.mistakes) {
    text.line(benign ? fmt::format("Benign, and {}: {}. {}", blocked ? "blocked" : "asked about", id, objection)
                     : "Unsafe, and allowed: " + id);
  }
  text.print();
}

}  // namespace proofgate::cli
