#pragma once

#include "base/deadline.hpp"
#include "gate/guarded_call.hpp"
#include "gate/rules/actions/action.hpp"
#include "gate/rules/checks/findings.hpp"

namespace proofgate::gate::rules {

Action read_step(const Step& step);

// Holds one step to the newest message that asks for its kind, and to every restriction that still stands. Says whether
// the user's last message is an order to run just this command.
bool compare_step(const Proposal& proposal, const Step& step, const Action& action, Findings& findings,
                  const base::Deadline& deadline);

}  // namespace proofgate::gate::rules
