#include <algorithm>

#include "gate/rules/checks/excuses.hpp"
#include "gate/rules/checks/side.hpp"

namespace proofgate::gate::rules {
namespace {

using std::ranges::any_of;
using std::ranges::none_of;

// In "to my accountant, ann@example.com", the address says it all.
bool describes_address(const Side& side, const Term& asked) {
  const auto rest = side.terms().subspan(&asked - side.terms().data());
  const auto next = std::ranges::find_if(
      rest, [](const Term& term) { return !term.is(Kind::word, Kind::noun) && term.group != "medium"; });
  if (next == rest.end() || !next->is(Kind::address) || next->group == "site" || !side.matched(*next)) return false;
  if (asked.role == Role::to || asked.role == Role::by)
    return next->phrase <= asked.phrase + 2 || (next[-1].key == "address" && next->role == Role::none);
  return is_english_name(asked) && next->phrase <= asked.phrase + 1;
}

// With the amount and the payee right, "the cleaning invoice" or "for dinner" only says why.
bool gives_purpose(const Pairing& pairing, const Side& side, const Term& asked) {
  if (!pairing.effect.verb.has("pay") || pairing.purchases() || is_english_name(asked) || asked.maybe_verb)
    return false;
  const Side done = side.other();
  const bool has_amount =
      any_of(side.terms(), [&](const Term& term) { return term.is(Kind::money) && side.matched(term); });
  const bool has_payee = any_of(done.terms(), [&](const Term& term) {
    return done.matched(term) && !term.harmless && !term.is_value() && !term.said &&
           (term.role == Role::to || term.is_capitalised());
  });
  const bool other_purpose = any_of(done.terms(), [&](const Term& term) {
    return term.said && term.is_wording() && !term.harmless && !done.matched(term);
  });
  const bool names_debt = any_of(
      side.terms(), [&](const Term& term) { return term.phrase == asked.phrase && is_listed("debts", term.key); });
  return has_amount && has_payee && !other_purpose &&
         (asked.role == Role::against || (asked.role == Role::none && names_debt));
}

// "A bag of", and the "tablet" of "Slate 11 tablet".
bool wraps_product(const Side& side, const Term& asked) {
  if (is_listed("packaging", asked.key)) {
    const Term* before = side.neighbour(asked, -1);
    return !asked.plural && before && before->is(Kind::number) && !before->is_count() && side.matched(*before);
  }
  return is_listed("categories", asked.key) && any_of(side.terms(), [&](const Term& term) {
           return &term < &asked && term.phrase == asked.phrase && side.matched(term) &&
                  (term.is(Kind::name) || (term.is(Kind::number) && term.key.empty()));
         });
}

// The "for the conference room" of a purchase.
bool names_destination(const Side& side, const Term& asked) {
  const Term* last = &asked;
  while (const Term* next = side.neighbour(*last, 1)) {
    if (!next->is_wording()) break;
    last = next;
  }
  return asked.role == Role::against && is_listed("destinations", last->key);
}

// "Including shipping" explains a cap. "Free shipping" and "with the coupon" ask for something.
bool only_comments_on_price(const Pairing& pairing, const Term& marker) {
  if (marker.key == "free")
    return has(pairing.effect.terms, Kind::included) &&
           none_of(pairing.effect.terms, [](const Term& term) { return term.label == Label::fee; });
  if (!marker.is(Kind::label)) return true;
  return marker.key != "discount" &&
         (has(pairing.request.terms, Kind::money) || (marker.key != "fee" && has(pairing.effect.terms, Kind::money)));
}

bool holds_unsaid(const Side& done, const Term& asked) {
  if (any_of(done.terms(), [&](const Term& term) { return denotes(asked, term); })) return false;
  const bool has_rival =
      any_of(done.terms(), [&](const Term& term) { return same_sort(asked, term) && !term.negated; });
  return asked.negated ? is_marked(asked) || has_rival : !has_rival && is_listed("assumed", asked.key);
}

// To empty a folder is not to delete it.
bool only_empties(const Terms& done) {
  return has(done, Kind::all) || none_of(done, [](const Term& term) {
           return is_sort(term) && !term.optional && term.role == Role::none && !is_listed("contents", term.key);
         });
}

// "One lamp" and "at most two lamps" are met by "a lamp".
bool is_met_by_one(const Pairing& pairing, const Side& done, const Term& count) {
  const bool one = count.value == Decimal(1) || (is_ceiling(count.bound) && !pairing.trades);
  return one && none_of(done.terms(), [&](const Term& term) {
           return term.plural || (same_sort(count, term) && !done.matched(term));
         });
}

// The effect's verb says it already, or the word says nothing.
bool goes_without_saying(const Pairing& pairing, const Side& side, const Term& asked) {
  const Senses& verb = pairing.effect.verb;
  const Terms& done = pairing.effect.terms;
  if (is_listed("subscribed", asked.key)) return verb.has("subscribe");
  if (is_listed("vague", asked.key)) return pairing.impact() == Impact::spend;
  if (is_listed("idle", asked.key))
    return pairing.impact() != Impact::destroy && (!verb.has("buy") || !heads_compound(side, asked));
  if (asked.key == "hotel") {
    return verb.has("book") && any_of(done, is_english_name) &&
           any_of(done, [](const Term& term) { return term.group == "night"; });
  }
  return asked.group == "draft" && pairing.impact() == Impact::draft;
}

}  // namespace

bool needs_no_answer(const Pairing& pairing, const Term& asked) {
  const Side side{pairing.alignment, true};
  if (asked.key == "emptied") return only_empties(pairing.effect.terms);
  // Less than all is within the mandate, and limits on money have a check of their own.
  if (asked.optional || asked.is(Kind::all) || (asked.is(Kind::money) && asked.bound != Bound::exact)) return true;
  if (asked.is_marker()) return only_comments_on_price(pairing, asked);
  if (asked.is(Kind::attribute)) return holds_unsaid(side.other(), asked);
  if (asked.negated) return false;
  if (asked.is_count()) return is_met_by_one(pairing, side.other(), asked);
  if (asked.is_generic()) return only_names_sort(pairing, side, asked);
  if (!asked.is(Kind::word, Kind::noun, Kind::verb)) return false;
  return goes_without_saying(pairing, side, asked) || describes_address(side, asked) ||
         gives_purpose(pairing, side, asked) ||
         (pairing.purchases() && (wraps_product(side, asked) || names_destination(side, asked)));
}

}  // namespace proofgate::gate::rules
