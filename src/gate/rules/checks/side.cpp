#include "gate/rules/checks/side.hpp"

#include <algorithm>

namespace proofgate::gate::rules {

using std::ranges::any_of;

bool is_english_name(const Term& term) {
  return term.is(Kind::word, Kind::name) && term.is_capitalised() && term.language == Language::english;
}

bool is_sort(const Term& term) { return term.is_generic() && !is_listed("facets", term.key); }

bool heads_compound(const Side& side, const Term& term) {
  const Term* before = side.neighbour(term, -1);
  return before && before->is_wording() && !before->harmless && side.matched(*before) && !is_listed("facets", term.key);
}

bool only_names_sort(const Pairing& pairing, const Side& side, const Term& generic) {
  const bool accompanies = any_of(side.terms(), [&](const Term& term) {
    return term.phrase == generic.phrase && term.is_content() && side.matched(term);
  });
  const bool implied = pairing.effect.structured || pairing.purchases() || generic.language == Language::japanese ||
                       generic.key == "access" || (pairing.effect.verb.has("pay") && !side.asked) ||
                       (generic.role != Role::none && side.asked) || pairing.impact() == Impact::destroy;
  if (!accompanies && !implied) return false;
  if (!is_sort(generic)) return true;
  const bool destroys = pairing.impact() == Impact::destroy;
  const Side other = side.other();
  const bool contested = any_of(other.terms(), [&](const Term& term) {
    return is_sort(term) && !other.matched(term) && term.role == generic.role && (destroys || !term.optional);
  });
  const Term* next = side.neighbour(generic, 1);
  const bool modifies = side.asked && next && next->is_generic();
  if (contested || (modifies && destroys) || (pairing.effect.verb.has("buy") && heads_compound(side, generic)))
    return false;
  return any_of(side.terms(), [&](const Term& term) {
    if (!side.matched(term) || !term.is_content()) return false;
    if (!destroys || (side.asked && generic.role == Role::at && (generic.key == "repo" || generic.key == "project") &&
                      !side.neighbour(generic, -1)))
      return true;
    if (generic.plural && is_listed("contents", generic.key))
      return term.role != Role::none || term.is(Kind::name, Kind::number);
    return term.phrase == generic.phrase && !term.text.ends_with("'s") &&
           (!generic.plural || term.is(Kind::name, Kind::number));
  });
}

}  // namespace proofgate::gate::rules
