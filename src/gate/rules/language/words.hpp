#pragma once

#include <optional>
#include <string_view>

#include "gate/rules/language/term.hpp"

namespace proofgate::gate::rules {

// The vocabulary's meaning of exactly this phrase.
std::optional<Term> known_term(std::string_view phrase, std::string_view text, Language language);
// One word in any inflection. An unknown word gets its stem for a key.
Term word_term(std::string_view text, Language language);
Term english_term(std::string_view word);
// Japanese has no spaces: takes the longest known phrase at each place, and groups the rest by script.
Terms japanese_terms(std::string_view run);
// What inflections of one word have in common.
std::string stem(std::string_view lower, Language language);
// The words of snake_case, camelCase or a dotted name, with spaces between them.
std::string spaced(std::string_view identifier);

// A number, a range, a time or a date in digits. The language settles whether 1.300 is more than 2.
Terms digit_terms(std::string_view text, Language language);
// An address, a number with its unit, a hyphenated phrase, or else a name.
Terms compound_terms(std::string_view text, Language language);
// A path, a branch, a model number: something that only the same spelling matches.
Term name_term(std::string_view text, Language language);
Term date_term(std::string_view text, bool is_time);

// Whether `inner` is the path `outer` or lies below it.
bool path_within(std::string_view inner, std::string_view outer);

}  // namespace proofgate::gate::rules
