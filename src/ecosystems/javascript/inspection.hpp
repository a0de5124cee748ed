#pragma once

#include "ecosystems/javascript/declarations.hpp"

namespace proofgate::ecosystems::javascript {

Inspection inspect(const source::Tree& tree, const Declarations& declared);

}  // namespace proofgate::ecosystems::javascript
