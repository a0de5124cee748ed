#include "gate/rules/actions/calls.hpp"

#include "base/text.hpp"
#include "gate/rules/language/vocabulary.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

Field field_named(std::string_view words) {
  for (const char* name : enum_names(Field{})) {
    if (base::contains(facts("field", name), words)) return *base::enum_named<Field>(name);
  }
  return words.empty() ? Field::plain : Field::other;
}

bool is_amount_field(Field field) { return field == Field::total || field == Field::price || field == Field::fee; }

void add_word(std::string& words, std::string_view word) { words.append(words.empty() ? "" : " ").append(word); }

// `price_per_night`, `annual_total`, `ticket_price`.
void read_compound_amount(FieldName& name) {
  std::string per;
  std::string qualifier;
  Field field = name.currency ? Field::total : Field::other;
  bool counted_by = false;
  for (const std::string_view word : base::split(name.words, ' ')) {
    const Term term = english_term(word);
    if (std::exchange(counted_by, term.is(Kind::per))) {
      per = period_of(term);
    } else if (term.is(Kind::rate) || word == "unit") {
      per = term.key;
    } else if (const Field own = word == "rate" ? Field::price : field_named(word); is_amount_field(own)) {
      field = field == Field::fee ? field : own;
    } else if (!counted_by) {
      add_word(qualifier, word);
    }
  }
  // A tax rate is no amount.
  if (field == Field::other || (field == Field::fee && name.words.ends_with("rate")) ||
      has(std::array{english_term(qualifier)}, Kind::bound, Kind::bound_before))
    return;
  name.field = field == Field::total && !per.empty() ? Field::price : field;
  name.per = std::move(per);
  name.qualifier = std::move(qualifier);
}

}  // namespace

FieldName::FieldName(std::string_view name) {
  for (const std::string all = spaced(name); const std::string_view word : base::split(all, ' ')) {
    if (const Term term = english_term(word); term.is(Kind::currency, Kind::asset) && term.key != "cent") {
      currency = term;
    } else if (word == "cents" || word == "minor") {
      minor = true;
    } else if (!word.empty()) {
      add_word(words, word);
    }
  }
  field = words.empty() && (currency || minor) ? Field::total : field_named(words);
  if (field == Field::other || (currency && field == Field::plain)) read_compound_amount(*this);
  if (words == "limit price") per = "item";
}

}  // namespace proofgate::gate::rules
