#pragma once

#include "app/gating/decisions.hpp"

namespace proofgate::app {

// A stored decision as every door shows it. What an earlier release did not record is inferred from what it did.
struct LoggedDecision {
  store::StoredDecision stored;
  // The code of what is wrong with the receipt. Nothing else here can be trusted then.
  std::optional<std::string> fault;
  // The action, the claim or the trade. Empty when that was blank.
  std::string subject;
  // For an answer that no hook gave, by its verdict.
  CallOutcome outcome = CallOutcome::stopped;
  Decider decider = Decider::nobody;
  std::vector<UsersWords> words;
  // Why it was allowed, and then the objections.
  std::vector<std::string> reasons;
  // Empty unless a hook asked.
  std::string host;
  std::string conversation;
};

LoggedDecision read_unchecked(store::StoredDecision stored);
LoggedDecision read_logged(store::StoredDecision stored, const signing::KeyLookup& find_key);

Json logged_decision_json(const LoggedDecision& decision);

}  // namespace proofgate::app
