#pragma once

#include "cli/command.hpp"

namespace proofgate::cli {

// proofgate(1), in roff.
std::string man_page(const std::vector<Command>& commands);

}  // namespace proofgate::cli
