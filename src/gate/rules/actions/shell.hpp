#pragma once

#include "gate/rules/actions/effect.hpp"
#include "gate/rules/actions/shell_syntax.hpp"

namespace proofgate::gate::rules {

// What a script does, seen through `sudo`, `env`, `xargs`, `bash -c` and `find -exec`. A command that commands.txt does
// not describe, or a script that cannot be parsed, gives an effect with no verb.
Effects shell_effects(std::string_view script);

// One program that commands.txt describes, without its redirections.
Effects program_effects(const ShellCommand& command);

struct FindCommand {
  // Which files it selects.
  Effect search;
  // What it runs on them; `-delete` counts as `rm`.
  std::vector<std::vector<ShellWord>> runs;
};
FindCommand read_find(const ShellCommand& command);

// A path or another operand. One that is not known before the script runs matches nothing.
Term operand_term(const ShellWord& word);

}  // namespace proofgate::gate::rules
