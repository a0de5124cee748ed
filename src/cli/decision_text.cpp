#include "cli/decision_text.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"

namespace proofgate::cli {
namespace {

Text ruling_headline(std::string_view verdict, bool execute, bool is_trial) {
  Text text;
  text.add(verdict, tone_of(exit_code_for_ruling(verdict, execute))).add(execute ? "  execute" : "  do not execute");
  text.line(is_trial ? ": this was a trial" : "");
  return text;
}

std::string describe_engine(std::string_view engine, const std::vector<std::string>& models) {
  return models.empty() ? std::string(engine) : fmt::format("{}, with {}", engine, fmt::join(models, ", "));
}

std::string decider_text(const app::LoggedDecision& decision) {
  const std::vector<std::string>& models = decision.stored.statement.models;
  if (decision.decider == app::Decider::judge)
    return fmt::format("the judge{} {}", models.size() > 1 ? "s" : "", fmt::join(models, ", "));
  if (decision.decider == app::Decider::hosted) return "the hosted engine";
  if (decision.decider == app::Decider::nobody) return "nobody";
  return fmt::format("the {}", base::name_of(decision.decider));
}

std::string conversation_text(const app::LoggedDecision& decision) {
  return fmt::format("{}'s conversation {}", decision.host, decision.conversation);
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
  Text text = ruling_headline(base::name_of(decision.verdict), decision.execute(), decision.is_trial);
  for (const gate::Remark& objection : decision.objections) text.field("Why", objection.text);
  if (decision.verdict == gate::Verdict::allow) {
    for (const std::string& ground : decision.grounds) text.field("Why", ground);
    for (const std::string& fact : decision.context_facts) text.field("Rests on", fact);
  }
  text.field("Engine", describe_engine(base::name_of(decision.engine), decision.models));
  text.field("Surface", base::name_of(decision.surface));
  if (!decision.local_receipt_id.empty()) text.field("Receipt", decision.local_receipt_id);
  text.print();
}

void add_log_entry(Text& text, const app::LoggedDecision& decision) {
  constexpr std::size_t k_max_units = 100;
  const auto opening = [](std::string_view words) {
    return base::head(base::cut(base::trim(words), "\n").first, k_max_units);
  };
  const evidence::DecisionStatement& statement = decision.stored.statement;
  text.add(decision.stored.id.substr(0, 12) + "  ");
  if (decision.fault) {
    text.add("NOT VALID", Tone::bad).line("  " + *decision.fault);
    return;
  }
  text.add(statement.created_at.substr(0, 16) + "Z  ")
      .add(fmt::format("{:<8}", base::name_of(decision.outcome)),
           tone_of(exit_code_for_ruling(statement.verdict, statement.execute)))
      .line(fmt::format("  {}", decision.subject.empty() ? "(blank)" : opening(decision.subject)));
  std::string basis = fmt::format("  {} by {}", statement.verdict, decider_text(decision));
  if (!decision.words.empty()) basis += fmt::format(", on \"{}\"", opening(decision.words.back().text));
  if (!decision.conversation.empty()) basis += ", in " + conversation_text(decision);
  text.line(basis, Tone::faint);
}

void print_logged_decision(const app::LoggedDecision& logged) {
  const store::StoredDecision& decision = logged.stored;
  if (logged.fault)
    return Text().line("NOT VALID", Tone::bad).field("Why", *logged.fault).field("Receipt", decision.id).print();
  constexpr std::array<std::pair<const char*, const char*>, 8> k_arguments{{{"mandate", "Mandate"},
                                                                            {"proposed_action", "Action"},
                                                                            {"claim", "Claim"},
                                                                            {"action", "Trade"},
                                                                            {"thesis", "Thesis"},
                                                                            {"reasoning", "Reasoning"},
                                                                            {"context", "Context"},
                                                                            {"situation", "Situation"}}};
  const evidence::DecisionStatement& statement = decision.statement;
  Text text = ruling_headline(statement.verdict, statement.execute, statement.is_trial);
  for (const auto& [name, label] : k_arguments) {
    if (const auto value = base::string_member(decision.request, name)) text.field(label, *value);
  }
  for (const std::string& reason : logged.reasons) text.field("Why", reason);
  text.field("By", decider_text(logged));
  if (!logged.conversation.empty()) {
    for (const app::UsersWords& words : logged.words) text.field("On", words.text);
    text.field("In", conversation_text(logged));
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
