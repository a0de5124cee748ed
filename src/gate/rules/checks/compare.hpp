#pragma once

#include "gate/assessment.hpp"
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

// A breach when the action costs more than the one request's cap or amount, however either is read.
void check_cap(const Mandate& mandate, const Action& action, Findings& findings);

// Takes a cap, and a cost that surely keeps to it, out of the terms that are left to compare. False when the cost may
// be more than the user meant.
bool settle_amounts(Clause& request, Effect& effect);

// "Don't", "except" and "ask me first", against every effect. A prohibition is a breach only where it names a path or
// an address, a question where its words fit the effect, and left open where the effect does not show that it keeps
// clear.
void check_restrictions(const Mandate& mandate, const Action& action, Findings& findings);

// What a restriction is about, without "it", "anything" and "the file".
Terms objects_of(const Clause& clause);

// What models get wrong and code does not, as sentences for a judge: sums, and addresses letter by letter.
std::vector<std::string> exact_facts(const Proposal& proposal, const Action& action);

}  // namespace proofgate::gate::rules
