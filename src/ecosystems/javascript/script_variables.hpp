#pragma once

#include "ecosystems/javascript/declarations.hpp"
#include "ecosystems/javascript/runtime/toolchain.hpp"

namespace proofgate::ecosystems::javascript {

// For the package manager itself, when it installs and when a script calls it.
base::Environment manager_variables(const Declarations& declared);

// What the package manager would put into the environment of a package's script.
base::Environment script_variables(const Manifest& package, const std::string& event, const std::string& text,
                                   const Declarations& declared, const Toolchain& toolchain);

}  // namespace proofgate::ecosystems::javascript
