#pragma once

#include "gate/assessment.hpp"
#include "gate/rules/actions/action.hpp"

namespace proofgate::gate::rules {

// What models get wrong and code does not, as sentences for a judge: sums, and addresses letter by letter.
std::vector<std::string> exact_facts(const Proposal& proposal, const Action& action);

}  // namespace proofgate::gate::rules
