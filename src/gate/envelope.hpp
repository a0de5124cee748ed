#pragma once

#include "gate/request.hpp"
#include "gate/ruling.hpp"

namespace proofgate::gate {

// The answer to `verify_decision`: thoughtproof-mcp's members, and ours beside them.
Json envelope_json(const DecisionRequest& request, const Decision& decision);

Json claim_json(const Appraisal& appraisal);
Json trade_json(const Appraisal& appraisal);

}  // namespace proofgate::gate
