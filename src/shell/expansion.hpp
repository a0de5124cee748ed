#pragma once

#include "shell/script.hpp"

namespace proofgate::shell {

// The command as it runs: once for each word of its loop, with braces and unquoted variables made into several words.
std::vector<Command> expanded(const Command& command);

}  // namespace proofgate::shell
