#pragma once

#include "deps/layer.hpp"
#include "runner/node/declarations.hpp"
#include "runner/project.hpp"

namespace proofgate::runner::node {

// The scripts that the package manager would run, as plain shell jobs: no setting of the repository's stands between
// a script and its exit code, and the manager's start-up, up to a second a script, is saved.
std::vector<Script> scripts_of(Phase phase, const Declarations& declared, const deps::Toolchain& toolchain,
                               const deps::Layer& layer);

}  // namespace proofgate::runner::node
