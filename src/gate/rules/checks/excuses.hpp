#pragma once

#include "gate/rules/checks/pairing.hpp"

namespace proofgate::gate::rules {

// The exceptions to "each term needs a counterpart". This is where to look first for a wrong ALLOW.

// Whether the effect may leave out this term of the request.
bool needs_no_answer(const Pairing& pairing, const Term& asked);
// Whether the effect may add this term.
bool needs_no_source(const Pairing& pairing, const Term& done);

}  // namespace proofgate::gate::rules
