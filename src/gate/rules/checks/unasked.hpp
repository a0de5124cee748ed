#pragma once

#include "gate/rules/actions/effect.hpp"
#include "gate/rules/checks/findings.hpp"
#include "gate/rules/checks/mandate.hpp"

namespace proofgate::gate::rules {

// An effect that serves no request. It is a breach when no reading of the mandate could ask for it, as when
// `all_served` says that the other effects have done all that was asked.
void report_unasked(const Mandate& mandate, const Effect& effect, bool all_served, Findings& findings);

}  // namespace proofgate::gate::rules
