#pragma once

#include "deps/toolchain.hpp"
#include "runner/node/declarations.hpp"

namespace proofgate::runner::node {

// Node is what .nvmrc or .node-version says, else what "engines" allows. pnpm is the pinned one, else the skill's
// choice for the lockfile. Throws evidence::Inconclusive for a pin that names no version.
deps::ToolchainRequest toolchain_request(const Declarations& declared, std::chrono::sys_seconds commit_time);

}  // namespace proofgate::runner::node
