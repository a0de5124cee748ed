#pragma once

#include "app/application.hpp"
#include "gate/request.hpp"
#include "gate/ruling.hpp"

namespace proofgate::app {

// Each asks the gate, and stores a signed receipt before it returns. An answer that cannot be stored is an ERROR.
// They throw only base::Cancelled, and base::UsageError for wrong settings or a text that is too long or not UTF-8.
// gate/envelope.hpp turns the results into JSON.
gate::Decision decide(Application& application, const gate::DecisionRequest& request, const gate::Call& call);
// For the guard, which has applied the policy and the shipping rule itself, and brings what they object to.
gate::Decision decide_step(Application& application, const gate::DecisionRequest& request,
                           const std::vector<gate::Objection>& objections, const gate::Call& call);
gate::Appraisal verify_claim(Application& application, const gate::ClaimRequest& request, const gate::Call& call);
gate::Appraisal verify_trade(Application& application, const gate::TradeRequest& request, const gate::Call& call);

// By its id or its receipt's hash, or the start of either, or by a hosted service's id.
// Throws base::UsageError when several decisions match.
std::optional<store::StoredDecision> find_decision(Application& application, std::string_view id);

Json stored_decision_json(const store::StoredDecision& decision);

}  // namespace proofgate::app
