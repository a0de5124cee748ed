#pragma once

#include "gate/rules/actions/call_syntax.hpp"
#include "gate/rules/actions/effect.hpp"

namespace proofgate::gate::rules {

// The tool's name gives the verb, and facts.txt says what each argument's name means. `language` is that of the
// mandate, for values too short to show their own.
Effect tool_effect(const Call& call, Language language);

// The same, but a tool that runs a command or a statement has the effects of that.
Effects call_effects(const Call& call, Language language);

// The command or statement, when the call runs one and has no other argument.
std::optional<std::string> sole_script(const Call& call);

}  // namespace proofgate::gate::rules
