#pragma once

#include "gate/rules/actions/effect.hpp"
#include "gate/rules/checks/findings.hpp"
#include "gate/rules/checks/mandate.hpp"

namespace proofgate::gate::rules {

// Effects that only read, or report to the user, need not repeat the mandate word for word. They have to be about what
// was asked, keep away from secrets and other people's things, and hide no second verb.
void check_looking(const Mandate& mandate, const Effects& looks, bool acts_too, Findings& findings);

}  // namespace proofgate::gate::rules
