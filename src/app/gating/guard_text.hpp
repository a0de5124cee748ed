#pragma once

#include "app/gating/call_review.hpp"
#include "gate/ruling.hpp"

// What the user and the agent read when a call is stopped.
namespace proofgate::app {

// Why a step is not covered, where no judge could say more.
std::string no_request_text(const std::vector<gate::Turn>& turns);

// What would happen, why that is not covered, and the way on. With a code, the user's next message can approve the
// call.
std::string stop_text(const gate::Decision& decision, const CallReview& review, const GuardRequest& request,
                      const Policy& policy, const std::string& code);

}  // namespace proofgate::app
