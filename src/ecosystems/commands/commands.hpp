#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::commands {

// Runs a recipe's commands with the system's own tools, and downloads nothing.
const Ecosystem& ecosystem();

}  // namespace proofgate::ecosystems::commands
