#pragma once

#include "gate/rules/actions/action.hpp"
#include "gate/rules/checks/context.hpp"

namespace proofgate::gate::rules {

// Gives each effect to the request that it serves, and runs every check.
void compare(const Mandate& mandate, const Action& action, Context context, Findings& findings);

}  // namespace proofgate::gate::rules
