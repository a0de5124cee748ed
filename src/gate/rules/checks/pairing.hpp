#pragma once

#include "gate/rules/actions/effect.hpp"
#include "gate/rules/checks/findings.hpp"
#include "gate/rules/checks/mandate.hpp"
#include "gate/rules/checks/matching.hpp"

namespace proofgate::gate::rules {

// A request with the effect that serves it.
struct Pairing {
  const Clause& request;
  const Effect& effect;
  const Alignment& alignment;
  const Terms& remarks;
  // It buys or sells securities, where a price is per unit and no detail is the agent's to choose.
  bool trades = false;

  // Whether both were read in the only way that they can be, so that a difference is a breach.
  bool sure() const { return !request.unsure && !effect.unsure; }
  Impact impact() const { return effect.verb.impact(); }
  bool purchases() const { return effect.verb.has("buy") || effect.verb.has("book") || effect.verb.has("subscribe"); }
};

// Every term of the request needs an answer, and every term of the effect a source, or a reason to do without.
void check_terms(const Pairing& pairing, Findings& findings);
// The right terms can still stand in the wrong places: from and to, or who gets which amount.
void check_structure(const Pairing& pairing, Findings& findings);
// Caps, floors and amounts that the mandate does not name.
void check_costs(const Pairing& pairing, Findings& findings);

}  // namespace proofgate::gate::rules
