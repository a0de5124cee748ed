#pragma once

#include "gate/rules/language/clauses.hpp"
#include "shell/effect.hpp"

namespace proofgate::gate::rules {

// What `shell` says of a command, in the terms that a mandate is compared with.
Effects effects_of_command(const shell::Effect& command);
Effects shell_effects(std::string_view script);

// A path or another operand. One that is not known before the script runs matches nothing.
Term operand_term(const shell::Word& word);

}  // namespace proofgate::gate::rules
