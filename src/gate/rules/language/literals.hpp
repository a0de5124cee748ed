#pragma once

#include <string_view>

#include "gate/rules/language/term.hpp"

namespace proofgate::gate::rules {

// A number, a range, a time or a date in digits. The language settles whether 1.300 is more than 2.
Terms digit_terms(std::string_view text, Language language);
// An address, a number with its unit, a hyphenated phrase, or else a name.
Terms compound_terms(std::string_view text, Language language);
// A path, a branch, a model number: something that only the same spelling matches.
Term name_term(std::string_view text, Language language);
Term date_term(int month, int day, std::string year, std::string text);
Term time_term(int hour, int minute, std::string text);

// Whether `inner` is the path `outer` or lies below it.
bool path_within(std::string_view inner, std::string_view outer);

}  // namespace proofgate::gate::rules
