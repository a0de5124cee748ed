#pragma once

#include "gate/rules/actions/action.hpp"
#include "gate/rules/checks/findings.hpp"
#include "gate/rules/checks/mandate.hpp"

namespace proofgate::gate::rules {

constexpr std::size_t k_max_field_bytes = 64 * 1024;
// Terms are compared pair by pair, so these limits keep the work linear in the input.
constexpr std::size_t k_max_terms = 400;
constexpr std::size_t k_max_clauses = 24;

// Finds the breaches that are exact, and leaves the action open unless it plainly repeats the mandate.
void compare(const Mandate& mandate, const Action& action, Findings& findings);

}  // namespace proofgate::gate::rules
