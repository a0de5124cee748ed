#pragma once

#include "app/gating/decisions.hpp"

namespace proofgate::app {

// An empty text selects everything.
struct DecisionFilter {
  std::optional<CallOutcome> outcome;
  std::string host;
  // The start of its id.
  std::string conversation;
  // Anywhere in the action or the objections, in any letter case.
  std::string text;
  std::optional<base::Time> since;
  std::size_t limit = 20;
};

// For an answer that no hook gave, by its verdict.
CallOutcome outcome_of(const store::StoredDecision& decision);
// The action, the claim or the trade.
std::string subject_of(const store::StoredDecision& decision);

// The newest first.
std::vector<store::StoredDecision> list_decisions(Application& application, const DecisionFilter& filter);

}  // namespace proofgate::app
