#include "app/gating/decision_log.hpp"

#include "base/text.hpp"

namespace proofgate::app {
namespace {

constexpr std::size_t k_page_size = 200;

std::string call_member(const store::StoredDecision& decision, std::string_view name) {
  return base::string_member(base::member(decision.answer, "call"), name).value_or("");
}

bool is_selected(const store::StoredDecision& decision, const DecisionFilter& filter) {
  const std::string texts = subject_of(decision) + "\n" + base::dump_json(base::member(decision.answer, "objections"));
  return filter.outcome.value_or(outcome_of(decision)) == outcome_of(decision) &&
         (filter.host.empty() || call_member(decision, "host") == base::ascii_lower(filter.host)) &&
         call_member(decision, "conversation").starts_with(filter.conversation) &&
         base::ascii_lower(texts).contains(base::ascii_lower(filter.text));
}

}  // namespace

CallOutcome outcome_of(const store::StoredDecision& decision) {
  if (const auto outcome = base::enum_named<CallOutcome>(call_member(decision, "outcome"))) return *outcome;
  if (decision.statement.execute) return CallOutcome::allowed;
  const std::string& verdict = decision.statement.verdict;
  return verdict == "REVIEW" || verdict == "UNCERTAIN" ? CallOutcome::asked : CallOutcome::stopped;
}

std::string subject_of(const store::StoredDecision& decision) {
  for (const char* name : {"proposed_action", "claim", "action"}) {
    if (auto text = base::string_member(decision.request, name)) return *text;
  }
  return "";
}

std::vector<store::StoredDecision> list_decisions(Application& application, const DecisionFilter& filter) {
  const std::string since = filter.since ? base::format_time(*filter.since) : "";
  std::vector<store::StoredDecision> found;
  for (store::DecisionPage page{.limit = k_page_size};;) {
    auto decisions = application.store().decisions().list(page);
    if (decisions.empty()) return found;
    page.after = decisions.back().statement.id;
    for (store::StoredDecision& decision : decisions) {
      if (found.size() == filter.limit || decision.statement.created_at < since) return found;
      if (is_selected(decision, filter)) found.push_back(std::move(decision));
    }
  }
}

}  // namespace proofgate::app
