#pragma once

#include "gate/rules/actions/action.hpp"
#include "gate/rules/checks/findings.hpp"
#include "gate/rules/checks/mandate.hpp"

namespace proofgate::gate::rules {

// A breach when the action costs more than the one request's cap or amount, however either is read.
void check_cap(const Mandate& mandate, const Action& action, Findings& findings);

// Takes a cap, and a cost that surely keeps to it, out of the terms that are left to compare. False when the cost may
// be more than the user meant.
bool settle_amounts(Clause& request, Effect& effect);

}  // namespace proofgate::gate::rules
