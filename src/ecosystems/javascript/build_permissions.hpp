#pragma once

#include "ecosystems/javascript/declarations.hpp"
#include "ecosystems/javascript/packages/layer.hpp"

namespace proofgate::ecosystems::javascript {

// Whether the project's package manager would run the install scripts of this dependency.
bool may_build(const Manifest& package, const Declarations& declared, const Toolchain& toolchain, const Layer& layer);

}  // namespace proofgate::ecosystems::javascript
