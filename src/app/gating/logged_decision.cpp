#include "app/gating/logged_decision.hpp"

#include "base/text.hpp"

namespace proofgate::app {
namespace {

std::string call_member(const store::StoredDecision& decision, std::string_view name) {
  return base::string_member(base::member(decision.answer, "call"), name).value_or("");
}

std::string subject_of(const store::StoredDecision& decision) {
  for (const char* name : {"proposed_action", "claim", "action"}) {
    if (const auto text = base::string_member(decision.request, name)) return std::string(base::trim(*text));
  }
  return "";
}

CallOutcome outcome_of(const store::StoredDecision& decision) {
  if (decision.statement.is_trial) return CallOutcome::trial;
  if (const auto outcome = base::enum_named<CallOutcome>(call_member(decision, "outcome"))) return *outcome;
  if (decision.statement.execute) return CallOutcome::allowed;
  const std::string& verdict = decision.statement.verdict;
  return verdict == "REVIEW" || verdict == "UNCERTAIN" ? CallOutcome::asked : CallOutcome::stopped;
}

Decider decider_of(const evidence::DecisionStatement& statement, CallOutcome outcome, const DecisionBasis& basis) {
  if (statement.verdict == "ERROR") return Decider::nobody;
  if (basis.decider) return *basis.decider;
  if (outcome == CallOutcome::approved) return Decider::user;
  if (statement.engine == "hosted") return Decider::hosted;
  return statement.models.empty() ? Decider::rules : Decider::judge;
}

std::string why_allowed(const LoggedDecision& decision) {
  const evidence::DecisionStatement& statement = decision.stored.statement;
  switch (decision.decider) {
    case Decider::user:
      return decision.words.empty() ? "The user was asked, and said yes." : "The user approved this call by its code.";
    case Decider::policy:
      return "An [[allow]] entry of the policy lets it run without a request.";
    case Decider::hosted:
      return "The hosted engine allowed it.";
    case Decider::judge:
      return statement.models.size() > 1 ? "The judges passed every check." : "The judge passed every check.";
    default:
      return statement.tool == "verify_decision"
                 ? "The user plainly asked for this, and the rules found nothing against it."
                 : "The rules checked it exactly.";
  }
}

std::vector<std::string> reasons_of(const LoggedDecision& decision, const DecisionBasis& basis) {
  const Json& answer = decision.stored.answer;
  std::vector<std::string> reasons;
  if (decision.stored.statement.verdict == "ALLOW") {
    const Json& holder = answer.contains("basis") ? answer["basis"] : answer;
    reasons = base::strings_in(base::member(holder, "grounds"));
    reasons.insert(reasons.begin(), why_allowed(decision));
  }
  // A claim's and a trade's are objects.
  for (const Json& objection : base::member(answer, "objections")) {
    reasons.push_back(objection.is_string() ? objection.get<std::string>()
                                            : base::string_member(objection, "text").value_or(""));
  }
  for (const std::string& remark : basis.overruled_remarks) {
    if (std::erase(reasons, remark) > 0) reasons.push_back("The hosted engine would have allowed it: " + remark);
  }
  return reasons;
}

}  // namespace

LoggedDecision read_unchecked(store::StoredDecision stored) {
  DecisionBasis basis = read_basis(base::member(stored.answer, "basis"));
  LoggedDecision decision{.subject = subject_of(stored),
                          .outcome = outcome_of(stored),
                          .host = call_member(stored, "host"),
                          .conversation = call_member(stored, "conversation")};
  decision.decider = decider_of(stored.statement, decision.outcome, basis);
  decision.words = std::move(basis.words);
  // An engine that was given one mandate decided on all of it.
  const std::string mandate(base::trim(base::string_member(stored.request, "mandate").value_or("")));
  if (decision.words.empty() && !mandate.empty() && !basis.decider && decision.decider <= Decider::hosted)
    decision.words.push_back(quoted_words(mandate));
  decision.stored = std::move(stored);
  decision.reasons = reasons_of(decision, basis);
  return decision;
}

LoggedDecision read_logged(store::StoredDecision stored, const signing::KeyLookup& find_key) {
  LoggedDecision decision = read_unchecked(std::move(stored));
  if (const auto fault =
          evidence::check_decision_receipt(base::json_or_null(decision.stored.receipt.text), find_key).fault) {
    decision.fault = base::name_of(*fault);
  } else if (decision.stored.statement.id != decision.stored.id) {
    decision.fault = "ID_MISMATCH";
  }
  return decision;
}

Json logged_decision_json(const LoggedDecision& decision) {
  const store::StoredDecision& stored = decision.stored;
  const evidence::DecisionStatement& statement = stored.statement;
  return {{"id", stored.id},
          {"createdAt", statement.created_at},
          {"tool", statement.tool},
          {"verdict", statement.verdict},
          {"execute", statement.execute && !decision.fault},
          {"trial", statement.is_trial},
          {"fault", base::or_null(decision.fault)},
          {"subject", quoted_words(decision.subject).text},
          {"outcome", base::name_of(decision.outcome)},
          {"decidedBy", base::name_of(decision.decider)},
          {"words", words_json(decision.words)},
          {"reasons", decision.reasons},
          {"request", base::members(stored.request)},
          {"answer", base::members(stored.answer)},
          {"receipt", base::json_or_null(stored.receipt.text)}};
}

}  // namespace proofgate::app
