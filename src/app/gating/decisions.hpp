#pragma once

#include "app/application.hpp"
#include "app/gating/decision_basis.hpp"
#include "gate/request.hpp"
#include "gate/ruling.hpp"

namespace proofgate::app {

// Each asks the gate, and stores a signed receipt before it returns. An answer that cannot be stored is an ERROR.
// They throw only base::Cancelled, and base::UsageError for wrong settings or a text that is too long or not UTF-8.
// gate/envelope.hpp turns the results into JSON.
gate::Decision decide(Application& application, const gate::DecisionRequest& request, const gate::Call& call);
gate::Appraisal verify_claim(Application& application, const gate::ClaimRequest& request, const gate::Call& call);
gate::Appraisal verify_trade(Application& application, const gate::TradeRequest& request, const gate::Call& call);

// What became of a call that the hook or the proxy saw. `approved` is by the user's own yes, and `observed` is a call
// that would have been stopped or asked about. A trial is no call at all.
enum class CallOutcome { allowed, approved, asked, stopped, observed, trial };
constexpr auto enum_names(CallOutcome) {
  return std::array{"allowed", "approved", "asked", "stopped", "observed", "trial"};
}

struct CallRecord {
  std::string host;
  std::string conversation;
  fs::path folder;
  CallOutcome outcome = CallOutcome::stopped;
  // Commits that the user chose to ship without a PASS receipt.
  std::vector<std::string> overruled;
  DecisionBasis basis;
};

// Signs and stores the guard's decision.
gate::Decision record_call(Application& application, const gate::DecisionRequest& request, gate::Decision decision,
                           const CallRecord& call);

// By its id or its receipt's hash, or the start of either, or by a hosted service's id.
// Throws base::UsageError when several decisions match.
std::optional<store::StoredDecision> find_decision(Application& application, std::string_view id);

}  // namespace proofgate::app
