#pragma once

#include "gate/reputation/agent_score.hpp"
#include "gate/ruling.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// Each makes one call and never repeats it, since every call is billed. They throw RemoteError.
Decision ask_dql(const Settings& settings, const DecisionRequest& request, const Call& call);
Decision ask_sentinel(const Settings& settings, const DecisionRequest& request, const Call& call);
Appraisal ask_sentinel(const Settings& settings, const TradeRequest& request, const Call& call);
Appraisal ask_rv(const Settings& settings, const ClaimRequest& request, const Call& call);
Appraisal ask_rv(const Settings& settings, const TradeRequest& request, const Call& call);
AgentScore ask_agent_registry(const Settings& settings, const ScoreRequest& request, const Call& call);

// The request's context, after a note on the objection that it answers.
std::string context_with_repair_note(const DecisionRequest& request);

}  // namespace proofgate::gate
