#pragma once

#include "gate/rules/actions/action.hpp"
#include "gate/rules/checks/findings.hpp"
#include "gate/rules/checks/mandate.hpp"

namespace proofgate::gate::rules {

// "Don't", "except" and "ask me first", against every effect. A prohibition is a breach only where it names a path or
// an address, a question where its words fit the effect, and left open where the effect does not show that it keeps
// clear.
void check_restrictions(const Mandate& mandate, const Action& action, Findings& findings);

// What a restriction is about, without "it", "anything" and "the file".
Terms objects_of(const Clause& clause);

}  // namespace proofgate::gate::rules
