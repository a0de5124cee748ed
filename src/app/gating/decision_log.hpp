#pragma once

#include "app/gating/logged_decision.hpp"

namespace proofgate::app {

enum class Trials { all, only, none };
constexpr auto enum_names(Trials) { return std::array{"all", "only", "none"}; }

// One thing that a caller asked for, under the name that its door has for it.
struct Criterion {
  std::string_view name;
  std::optional<std::string> value;
};

// An empty value selects everything, and a name of a choice may be in any letter case.
struct DecisionQuery {
  Criterion verdict;
  Criterion outcome;
  Criterion decider;
  Criterion trials;
  Criterion host;
  // The start of its id.
  Criterion conversation;
  // Anywhere in the request, the reasons or the judges' names, in any letter case. Or the start of a decision's id.
  Criterion search;
};

// Throws base::UsageError.
store::DecisionFilter decision_filter(const DecisionQuery& query);
store::DecisionIndex index_of(const store::StoredDecision& stored);

// The newest first.
std::vector<store::StoredDecision> list_decisions(Application& application, const store::DecisionFilter& filter);

}  // namespace proofgate::app
