#pragma once

#include "gate/rules/language/term.hpp"

namespace proofgate::gate::rules {

// Joins "no more than a hundred dollars a year" into one term, and so for every number, amount, date and time.
// A part that finds no value to belong to becomes a plain word.
Terms with_values(Terms terms);

// The part of that which reads "June 9", "3. bis 5. Mai", "5月12日" and "7pm".
Terms with_dates(Terms terms);

}  // namespace proofgate::gate::rules
