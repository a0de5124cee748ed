#pragma once

#include "cli/command.hpp"

namespace proofgate::cli {

struct Completion {
  std::string word;
  std::string help;
};

// What the last of `words` may become. They are what was typed after the program's name, up to the cursor.
std::vector<Completion> completions(const std::vector<Command>& commands, std::vector<std::string> words);

}  // namespace proofgate::cli
