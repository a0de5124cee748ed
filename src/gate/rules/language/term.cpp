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
  switch (bound) {
    case Bound::at_most:
      return Bound::over;
    case Bound::under:
      return Bound::at_least;
    case Bound::at_least:
      return Bound::under;
    case Bound::over:
      return Bound::at_most;
    default:
      return Bound::about;
  }
}

bool within(Decimal value, Bound bound, Decimal limit) {
  switch (bound) {
    case Bound::at_most:
      return value <= limit;
    case Bound::under:
      return value < limit;
    case Bound::at_least:
      return value >= limit;
    case Bound::over:
      return value > limit;
    default:
      return value == limit;
  }
}

std::string excerpt(std::string_view text) {
  const std::string_view start = base::head(text, 80);
  return "\"" + base::printable(start) + (start.size() < text.size() ? "…\"" : "\"");
}

}  // namespace proofgate::gate::rules
