#include "gate/rules/language/term.hpp"

#include "base/text.hpp"

namespace proofgate::gate::rules {

void append_phrase(Terms& terms, Terms more) {
  const int first_phrase = terms.empty() ? 0 : terms.back().phrase + 1;
  const int piece = terms.empty() ? 0 : terms.back().piece;
  for (Term& term : more) {
    term.phrase += first_phrase;
    term.piece += piece;
  }
  append(terms, std::move(more));
}

void append_piece(Terms& terms, Terms more) {
  for (Term& term : more) ++term.piece;
  append_phrase(terms, std::move(more));
}

std::string period_of(const Term& unit) { return unit.is(Kind::unit) && unit.key != "person" ? unit.key : "item"; }

bool is_ceiling(Bound bound) { return bound == Bound::at_most || bound == Bound::under; }

bool is_floor(Bound bound) { return bound == Bound::at_least || bound == Bound::over; }

Bound opposite(Bound bound) {
  if (is_ceiling(bound)) return bound == Bound::under ? Bound::at_least : Bound::over;
  if (is_floor(bound)) return bound == Bound::over ? Bound::at_most : Bound::under;
  return Bound::about;
}

bool within(Decimal value, Bound bound, Decimal limit) {
  if (value == limit) return bound != Bound::under && bound != Bound::over;
  return value < limit ? is_ceiling(bound) : is_floor(bound);
}

std::string excerpt(std::string_view text) { return "\"" + base::shortened(text, 80) + "\""; }

}  // namespace proofgate::gate::rules
