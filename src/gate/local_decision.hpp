#pragma once

#include <span>

#include "gate/ruling.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// Code is final where it is exact: a proven breach, a question that is for a person, and a command that the user
// spelled out. All else is the panel's, and needs every judge's PASS on every axis. With no panel, the rules allow
// only an action that plainly repeats the mandate.
Decision decide_locally(const Proposal& proposal, std::span<const Judge> panel, const Call& call);

}  // namespace proofgate::gate
