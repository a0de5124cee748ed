#pragma once

#include <span>

#include "gate/ruling.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// The rules, then the panel for what they left open. A proven breach, and a question that is for a person, never
// reach a judge. An action needs every judge's PASS on every axis.
Decision decide_locally(const Proposal& proposal, std::span<const Judge> panel, const Call& call);

}  // namespace proofgate::gate
