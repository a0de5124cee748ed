#pragma once

#include "ecosystems/javascript/declarations.hpp"
#include "ecosystems/javascript/runtime/toolchain.hpp"

namespace proofgate::ecosystems::javascript {

// What chooses Node, as the project wrote it.
std::optional<std::string> declared_node(const Declarations& declared);

// In UTC, and no later than today.
std::chrono::sys_days day_of_commit(const source::Tree& tree);

// Node is what .nvmrc or .node-version says, else what "engines" allows. The manager is the pinned one, else the
// skill's choice for the lockfile. Throws evidence::Inconclusive for a pin that names no version.
ToolchainRequest toolchain_request(const source::Tree& tree, const Declarations& declared, std::chrono::sys_days day);

}  // namespace proofgate::ecosystems::javascript
