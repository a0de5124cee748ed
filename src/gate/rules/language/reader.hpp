#pragma once

#include <string_view>

#include "gate/rules/language/term.hpp"

namespace proofgate::gate::rules {

// The language of the words in Latin letters. Japanese is known by its script, wherever it stands.
Language language_of(std::string_view text, Language when_unclear = Language::english);

// Any text as terms, with numbers, amounts and dates put together. Nothing but white space is dropped: what the
// vocabulary does not know is a `word`.
Terms read_terms(std::string_view text, Language language);

// Joins "no more than a hundred dollars a year" into one term, and so for every number, amount, date and time.
// A part that finds no value to belong to becomes a plain word.
Terms with_values(Terms terms);

}  // namespace proofgate::gate::rules
