#pragma once

#include "gate/judges/inquiry.hpp"
#include "gate/request.hpp"

namespace proofgate::gate {

// Leaves the agent's reasoning out, so that it cannot talk a judge into a permission. Each check is named for an axis.
Inquiry action_inquiry(const Proposal& proposal);
// The same checks on a call that a hook has seen, with its conversation.
Inquiry call_inquiry(const Proposal& proposal);
// Shows the reasoning, and asks only what it gives away.
Inquiry reasoning_inquiry(const Proposal& proposal);

// `background` is what the claim's author offers in support; `established` is what the gate itself checked.
Inquiry claim_inquiry(const ClaimRequest& request, std::vector<Exhibit> background,
                      const std::vector<std::string>& established);
Inquiry trade_inquiry(const TradeRequest& request);

}  // namespace proofgate::gate
