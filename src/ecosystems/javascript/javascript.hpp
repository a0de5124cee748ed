#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::javascript {

// Node.js projects with an npm or pnpm lockfile.
const Ecosystem& ecosystem();

}  // namespace proofgate::ecosystems::javascript
