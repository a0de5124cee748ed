#pragma once

#include "app/gating/guard.hpp"
#include "app/gating/policy_limits.hpp"

namespace proofgate::app {

// All that code can say of one call, before the gate is asked.
struct CallReview {
  guard::Workplace workplace;
  std::vector<guard::Step> steps;
  // Those of the steps that need the gate's answer, and what is said of each.
  std::vector<gate::Step> open_steps;
  std::vector<std::string> summaries;
  // From Proofgate's own files, the policy, the user's limits and the shipping rule.
  Objections objections;
  // Missing and failed receipts, which the user may overrule, and their commits.
  Objections receipt_objections;
  std::vector<std::string> unproven_commits;
  std::vector<std::string> shipped_commits;
  // The steps that reach other machines or lose something, whether or not they need a request.
  std::vector<gate::Step> grave_steps;
  // What an answer is remembered by, where the call only runs programs that we do not know. Otherwise empty.
  std::string harmless_key;

  bool is_settled() const { return open_steps.empty() && grave_steps.empty() && objections.empty(); }
};

CallReview review_call(Application& application, const Policy& policy, const ConversationState& state,
                       const GuardRequest& request, const base::Deadline& deadline);

}  // namespace proofgate::app
