#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace proofgate::shell {

// A line of programs.txt, whose head explains the notation.
struct ProgramEntry {
  // Empty for a group of subcommands that has no line of its own.
  std::string_view reach;
  std::string_view verb;
  std::vector<std::string_view> words;
  std::vector<std::string_view> options;
};

// `name` is a program with its subcommands: "git stash drop".
std::optional<ProgramEntry> find_program(std::string_view name);

// Throws std::out_of_range for a list that the table lacks.
const std::vector<std::string_view>& listed(std::string_view list);

// Every name in the table.
std::vector<std::string_view> program_names();

}  // namespace proofgate::shell
