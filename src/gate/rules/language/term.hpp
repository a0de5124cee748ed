#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/enum_names.hpp"
#include "gate/rules/language/decimal.hpp"

namespace proofgate::gate::rules {

enum class Language { english, german, japanese };

// The vocabulary files use these names. docs/rules.md says what each kind means.
enum class Kind {
  // Content, which the other side has to account for.
  word,
  noun,
  verb,
  attribute,
  number,
  money,
  date,
  address,
  name,
  all,
  fraction,
  alarm,
  // Parts of a value.
  numeral,
  scale,
  currency,
  unit,
  asset,
  month,
  clock,
  per,
  rate,
  label,
  included,
  plus,
  bound,
  bound_before,
  bound_after,
  // Grammar.
  filler,
  article,
  pronoun,
  role,
  ending,
  negation,
  condition,
  reservation,
  correction,
  reason,
  question,
  contrast,
  conjunction,
  pause,
  stop
};
constexpr auto enum_names(Kind) {
  return std::array{"word",       "noun",     "verb",     "attribute", "number",       "money",       "date",
                    "address",    "name",     "all",      "fraction",  "alarm",        "numeral",     "scale",
                    "currency",   "unit",     "asset",    "month",     "clock",        "per",         "rate",
                    "label",      "included", "plus",     "bound",     "bound_before", "bound_after", "filler",
                    "article",    "pronoun",  "role",     "ending",    "negation",     "condition",   "reservation",
                    "correction", "reason",   "question", "contrast",  "conjunction",  "pause",       "stop"};
}

// The preposition or particle that governs a term. `against` is the "for" of "two chairs for $60".
enum class Role { none, to, from, by, at, against };
constexpr auto enum_names(Role) { return std::array{"none", "to", "from", "by", "at", "against"}; }

enum class Bound { exact, at_most, under, at_least, over, about };
constexpr auto enum_names(Bound) { return std::array{"exact", "at_most", "under", "at_least", "over", "about"}; }

// What an amount of money is for.
enum class Label { none, price, total, fee, discount };
constexpr auto enum_names(Label) { return std::array{"none", "price", "total", "fee", "discount"}; }

// One unit of meaning in any language or syntax.
struct Term {
  Kind kind = Kind::word;
  // The same for every spelling of one meaning.
  std::string key;
  // An attribute's dimension, a number's unit, a currency, the sort of an address, or "time" for a time of day.
  std::string group;
  std::string text;
  Decimal value;
  // What a price is counted by: "item", "night", "month".
  std::string per;
  // Terms share a phrase until a preposition or an article parts them, and a piece until a comma or an "and" does.
  int phrase = 0;
  int piece = 0;
  Language language = Language::english;
  Role role = Role::none;
  Bound bound = Bound::exact;
  Label label = Label::none;
  bool negated = false;
  // It can account for a term on the other side, and needs no counterpart itself.
  bool optional = false;
  // A noun that only names a sort of thing: "file", "branch".
  bool harmless = false;
  bool quoted = false;
  bool plural = false;
  bool inflected = false;
  // A program will take it letter by letter, so a synonym or another case is a different thing.
  bool literal = false;
  // Part of a message's text, and not of what is done with the message.
  bool said = false;

  template <typename... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind == kinds) || ...);
  }
  bool is_content() const { return kind <= Kind::alarm; }
  bool is_value() const { return is(Kind::number, Kind::money, Kind::date); }
  bool is_marker() const { return is(Kind::label, Kind::included, Kind::plus, Kind::pronoun); }
  bool is_generic() const { return is(Kind::noun) && harmless; }
  bool is_count() const { return is(Kind::number) && key == "counted" && (group.empty() || group == "person"); }
  bool is_capitalised() const { return !text.empty() && text[0] >= 'A' && text[0] <= 'Z'; }
  bool is_wording() const { return is(Kind::word, Kind::noun, Kind::verb, Kind::alarm); }
};

using Terms = std::vector<Term>;

template <typename... Kinds>
bool has(std::span<const Term> terms, Kinds... kinds) {
  return std::ranges::any_of(terms, [&](const Term& term) { return term.is(kinds...); });
}

template <typename Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
  items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

// Appends terms that were read on their own, so that they share no phrase with the others.
void append_phrase(Terms& terms, Terms more);
// The same, and they share no piece.
void append_piece(Terms& terms, Terms more);

template <typename Predicate>
Terms those(std::span<const Term> terms, Predicate predicate) {
  Terms result;
  std::ranges::copy_if(terms, std::back_inserter(result), predicate);
  return result;
}

// The terms with one member set: `with(terms, &Term::role, Role::to)`.
template <typename Value>
Terms with(Terms terms, Value Term::* member, const Value& value) {
  for (Term& term : terms) term.*member = value;
  return terms;
}
// What a price "per" this word is counted by.
std::string period_of(const Term& unit);
bool is_ceiling(Bound bound);
bool is_floor(Bound bound);
// What "not" makes of a bound.
Bound opposite(Bound bound);
bool within(Decimal value, Bound bound, Decimal limit);

// Text from a request, made short and safe for an objection.
std::string excerpt(std::string_view text);

}  // namespace proofgate::gate::rules
