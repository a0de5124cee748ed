#pragma once

#include "base/deadline.hpp"
#include "gate/assessment.hpp"

namespace proofgate::gate {

// Compiles the mandate into constraints and the action into effects, and compares them. Safe on several threads.
Assessment assess(const Proposal& proposal, const base::Deadline& deadline);

// A digest of the rules' sources and vocabulary, for a decision's receipt.
std::string rules_version();

}  // namespace proofgate::gate
