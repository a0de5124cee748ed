#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::go {

// Go's modules and workspaces.
const Ecosystem& ecosystem();

}  // namespace proofgate::ecosystems::go
