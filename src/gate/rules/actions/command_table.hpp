#pragma once

#include <string_view>
#include <vector>

namespace proofgate::gate::rules {

// A line of commands.txt, whose head explains the notation.
struct CommandSpec {
  // The verb's senses; `?` for a program that only its subcommands give a meaning.
  std::string_view verb;
  std::vector<std::string_view> words;
  std::vector<std::string_view> flags;
};

// `name` is a program with its subcommands: "git stash drop".
const CommandSpec* find_command_spec(std::string_view name);

}  // namespace proofgate::gate::rules
