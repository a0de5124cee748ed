#pragma once

#include "gate/rules/actions/call_syntax.hpp"
#include "gate/rules/actions/effect.hpp"

namespace proofgate::gate::rules {

// The tool's name gives the verb, and facts.txt says what each argument's name means. A command or a statement among
// the arguments is read as one. `language` is that of the mandate, for values too short to show their own.
Effects call_effects(const Call& call, Language language);

}  // namespace proofgate::gate::rules
