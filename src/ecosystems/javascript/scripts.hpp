#pragma once

#include "ecosystems/javascript/declarations.hpp"
#include "ecosystems/javascript/packages/layer.hpp"
#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::javascript {

// The scripts that the package manager would run, as plain shell jobs: no setting of the repository's stands between
// a script and its exit code, and the manager's start-up, up to a second a script, is saved. Berry alone runs them
// itself, with our settings: only it knows its shell, and where its packages' programs are.
std::vector<Script> scripts_of(Phase phase, const Declarations& declared, const Toolchain& toolchain,
                               const Layer& layer);

void add_script_helpers(const Declarations& declared, sandbox::Layout& layout);

}  // namespace proofgate::ecosystems::javascript
