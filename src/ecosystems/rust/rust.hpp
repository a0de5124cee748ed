#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::rust {

const Ecosystem& ecosystem();

}  // namespace proofgate::ecosystems::rust
