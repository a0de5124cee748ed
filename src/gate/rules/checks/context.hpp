#pragma once

#include "gate/rules/actions/effect.hpp"
#include "gate/rules/checks/findings.hpp"
#include "gate/rules/checks/mandate.hpp"

namespace proofgate::gate::rules {

// One sentence of the context.
struct Statement {
  Terms terms;
  // It repeats what somebody else wrote, so it can supply nothing.
  bool hearsay = false;
  // It gives the agent orders. Only the mandate can, so it counts for nothing.
  bool commands = false;
  // A check took a fact from it, and has read its values.
  bool used = false;
  // A condition was tested against it, and has read its states.
  bool tested = false;

  std::string text() const;
};

using Context = std::vector<Statement>;

Context read_context(Terms terms);

// Fills in what the request leaves to the records (the account on file, half of a holding) and what the effect leaves
// unsaid (a price, a package's version).
void supply_facts(Context& context, Clause& request, Effect& effect, Findings& findings);

// An "only if" must be shown to hold.
void check_condition(Context& context, const Clause& condition, std::span<const Clause> requests, Findings& findings);

// The context may know of an obstacle, so a step that changes something waits unless all of it was understood.
void check_context(const Context& context, const Terms& known, Findings& findings);

}  // namespace proofgate::gate::rules
