#pragma once

#include "gate/claims/exact_check.hpp"
#include "gate/reputation/agent_score.hpp"
#include "gate/ruling.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// Chooses the engine and fails closed: whatever goes wrong in a ruling becomes its ERROR verdict, except
// base::Cancelled, which nobody is waiting to hear of. Keeps no state, and is safe on several threads.
class Gate {
 public:
  explicit Gate(Settings settings) : settings_(std::move(settings)) {}

  Engine engine() const;
  // Null without one, and under the hosted engine.
  const Judge* first_judge() const;

  Decision decide(const DecisionRequest& request, const Call& call) const;
  Appraisal verify_claim(const ClaimRequest& request, const ReceiptLookup& find_receipts, const Call& call) const;
  Appraisal verify_trade(const TradeRequest& request, const Call& call) const;
  // Gates nothing, so it throws base::Error when it cannot find out.
  AgentScore check_agent_score(const ScoreRequest& request, const Call& call) const;

 private:
  Decision ask_engine(const DecisionRequest& request, Surface surface, const Call& call) const;
  Appraisal screen_trade(const TradeRequest& request, Engine engine, const Call& call) const;
  Appraisal check_trade_claim(const TradeRequest& request, Engine engine, const Call& call) const;

  Settings settings_;
};

}  // namespace proofgate::gate
