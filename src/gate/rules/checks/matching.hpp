#pragma once

#include "gate/rules/language/clauses.hpp"

namespace proofgate::gate::rules {

// Whether `done` is the thing that `asked` names, in any inflection. Negation is not looked at.
bool denotes(const Term& asked, const Term& done);
bool any_denotes(std::span<const Term> terms, const Term& term);
// Two dates, two environments, two addresses: one could stand in the other's place.
bool same_sort(const Term& first, const Term& second);

// Whether the effect says what the request says and nothing else: the same terms, in the same roles and order.
// False proves nothing, since other words can mean the same.
bool repeats(const Clause& request, const Effect& effect);

// The request's words that the effect does not have. Any of them could qualify a limit.
Terms words_left_out(const Clause& request, const Effect& effect);

}  // namespace proofgate::gate::rules
