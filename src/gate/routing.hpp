#pragma once

#include "gate/request.hpp"
#include "gate/ruling.hpp"

namespace proofgate::gate {

// The first that applies: an explicit mode; a command goes to Sentinel; a word of spending to DQL; a word for an
// irreversible step to Sentinel; anything else to DQL. The local rules check the same things on both.
Surface route(const DecisionRequest& request);

}  // namespace proofgate::gate
