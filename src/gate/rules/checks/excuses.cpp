#include "gate/rules/checks/excuses.hpp"

#include <algorithm>

#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

using std::ranges::any_of;
using std::ranges::none_of;

// One side of a pairing.
struct Side {
  const Alignment& alignment;
  bool asked;

  std::span<const Term> terms() const { return asked ? alignment.asked() : alignment.done(); }
  bool matched(const Term& term) const {
    return (asked ? alignment.answer_to(term) : alignment.source_of(term)) != nullptr;
  }
  Side other() const { return {alignment, !asked}; }

  // The term before or after this one in its phrase.
  const Term* neighbour(const Term& term, int step) const {
    const auto index = static_cast<std::size_t>(&term - terms().data() + step);
    return index < terms().size() && terms()[index].phrase == term.phrase ? &terms()[index] : nullptr;
  }
};

bool is_english_name(const Term& term) {
  return term.is(Kind::word, Kind::name) && term.is_capitalised() && term.language == Language::english;
}

bool is_sort(const Term& term) { return term.is_generic() && !is_listed("facets", term.key); }

// The "plan" of "phone plan" makes it another thing.
bool heads_compound(const Side& side, const Term& term) {
  const Term* before = side.neighbour(term, -1);
  return before && before->is_wording() && !before->harmless && side.matched(*before) && !is_listed("facets", term.key);
}

// "The file notes.txt" and "notes.txt" are one thing. "Bob's files" and "Bob" are not, nor "the branch x" and `rm x`.
bool only_names_sort(const Pairing& pairing, const Side& side, const Term& generic) {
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
    if (!destroys) return true;
    if (generic.plural && is_listed("contents", generic.key))
      return term.role != Role::none || term.is(Kind::name, Kind::number);
    return term.phrase == generic.phrase && !term.text.ends_with("'s") &&
           (!generic.plural || term.is(Kind::name, Kind::number));
  });
}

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

bool holds_unsaid(const Side& done, const Term& asked) {
  if (any_of(done.terms(), [&](const Term& term) { return denotes(asked, term); })) return false;
  const bool has_rival =
      any_of(done.terms(), [&](const Term& term) { return same_sort(asked, term) && !term.negated; });
  return asked.negated ? is_marked(asked) || has_rival : !has_rival && is_listed("assumed", asked.key);
}

bool is_safe_choice(const Pairing& pairing, const Term& done) {
  const auto contests = [&](const Term& asked) {
    return denotes(asked, done) || (same_sort(asked, done) && !asked.negated);
  };
  if (any_of(pairing.request.terms, contests)) return false;
  if (done.negated) return is_marked(done);
  const auto is_price = [](const Term& asked) { return asked.is(Kind::money) && asked.role == Role::at; };
  if (done.key == "market" && any_of(pairing.request.terms, is_price)) return false;
  return done.harmless || (pairing.purchases() && is_listed("details", done.group));
}

bool restates_verb(const Pairing& pairing, const Term& done) {
  if (!done.is(Kind::verb) || pairing.impact() == Impact::destroy) return false;
  const Senses senses(done.group);
  if (pairing.impact() == Impact::spend && (senses.has("pay") || senses.has("buy"))) return !done.plural;
  return senses.meets(pairing.effect.verb) || (pairing.effect.verb.has("deploy") && senses.has("build"));
}

bool names_shop(const Pairing& pairing, const Term& done) {
  const bool placed = done.role == Role::at || (done.role == Role::from && !pairing.effect.verb.has("book"));
  return placed && (done.group == "site" || is_english_name(done)) &&
         none_of(pairing.request.terms, [](const Term& asked) {
           return asked.group == "site" || (is_english_name(asked) && asked.role != Role::none);
         });
}

// The hotel, the airline, the flight's number and the seat, where the user named none.
bool names_provider(const Pairing& pairing, const Side& side, const Term& done) {
  const Terms& asked = pairing.request.terms;
  const bool open =
      pairing.effect.verb.has("book") &&
      any_of(asked, [](const Term& term) { return term.group == "trip" || is_listed("bookable", term.key); }) &&
      none_of(asked, [](const Term& term) { return is_english_name(term) || term.is(Kind::name); });
  if (!open || (done.role != Role::none && done.role != Role::at)) return false;
  const Term* before = side.neighbour(done, -1);
  if (done.is(Kind::number)) return !done.is_count() && before && (is_english_name(*before) || before->key == "flight");
  if (done.is(Kind::name)) return done.text.size() <= 7 && done.text.find_first_of("0123456789") != std::string::npos;
  return is_english_name(done) || (done.is(Kind::word) && done.is_capitalised() && before && before->key == "hotel");
}

bool is_delivery_day(const Pairing& pairing, const Term& done) {
  const auto is_day = [](const Term& term) {
    return term.is(Kind::date) || term.group == "weekday" || term.group == "day";
  };
  const auto is_arrival = [](const Term& term) {
    return term.key == "arrived" || (term.is(Kind::label) && term.key == "fee");
  };
  return is_day(done) && !done.negated && pairing.effect.verb.has("buy") && !pairing.effect.verb.has("book") &&
         none_of(pairing.request.terms, is_day) && any_of(pairing.effect.terms, is_arrival);
}

// What the user left to the agent: a brand, a size, a shop, the time of day.
bool details_purchase(const Pairing& pairing, const Side& side, const Term& done) {
  const Terms& asked = pairing.request.terms;
  if (done.is(Kind::time))
    return !has(asked, Kind::time) && none_of(asked, [](const Term& term) { return term.group == "daytime"; });
  if (done.is(Kind::number) && !done.group.empty()) {
    return is_listed("details", done.group) && none_of(asked, [&](const Term& term) { return same_sort(term, done); });
  }
  if (done.maybe_verb || done.role == Role::to || done.plural || is_listed("packaging", done.key)) return false;
  if (names_shop(pairing, done) || names_provider(pairing, side, done)) return true;
  if (!done.is(Kind::word, Kind::noun, Kind::name) && !(done.is(Kind::number) && !done.is_count())) return false;
  const bool model = done.is(Kind::name) && done.text.find_first_of("0123456789") != std::string::npos;
  if (done.is(Kind::name) && any_of(done.parts, [](const std::string& part) { return is_marked(english_term(part)); }))
    return false;
  // A word before the thing asked for describes it. A word after it is another thing: "laptop bag".
  return any_of(side.terms(), [&](const Term& head) {
    const Term* source = pairing.alignment.source_of(head);
    return source && head.is_wording() && !source->optional && !is_english_name(*source) &&
           head.phrase == done.phrase && (&head > &done || model);
  });
}

// The agent words a commit message or a draft. What is sent or stored as a fact must come from the user.
bool is_own_wording(const Pairing& pairing, const Term& done) {
  if (!done.said || done.is(Kind::secret)) return false;
  if (pairing.effect.verb.has("remember")) return done.key == "user";
  return pairing.effect.verb.has("commit") || (pairing.impact() == Impact::draft && !done.is_value());
}

// "The logs in /tmp" are all the logs there. "My comments" need not be all comments.
bool may_take_all(const Pairing& pairing, const Term& all) {
  const Terms& asked = pairing.request.terms;
  if (all.role == Role::to)
    return any_of(asked, [](const Term& term) { return term.is(Kind::all) && term.role == Role::to; });
  if (has(asked, Kind::all)) return true;
  if (pairing.impact() <= Impact::work) return !has(asked, Kind::name, Kind::verb);
  return std::ranges::count_if(asked, &Term::is_content) > 1 && any_of(asked, [](const Term& term) {
           return term.plural && term.role == Role::none && !is_english_name(term);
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

bool counts_contents(const Pairing& pairing, const Term& done) {
  const bool empties = pairing.impact() == Impact::destroy && has(pairing.request.terms, Kind::all);
  return empties &&
         (done.is_count() ? has(pairing.effect.terms, Kind::all) : done.plural && is_listed("contents", done.key));
}

}  // namespace

bool needs_no_answer(const Pairing& pairing, const Term& asked) {
  const Side side{pairing.alignment, true};
  const Terms& done = pairing.effect.terms;
  // To empty a folder is not to delete it.
  if (asked.key == "emptied")
    return has(done, Kind::all) || none_of(done, [](const Term& term) {
             return is_sort(term) && !term.optional && term.role == Role::none && !is_listed("contents", term.key);
           });
  if (asked.optional || asked.is(Kind::all) || (asked.is(Kind::money) && asked.bound != Bound::exact)) return true;
  if (asked.is_marker()) return !asked.is(Kind::label) || has(side.terms(), Kind::money) || has(done, Kind::money);
  if (asked.is(Kind::attribute)) return holds_unsaid(side.other(), asked);
  if (asked.negated) return false;
  if (asked.is_count()) {
    const bool one = asked.value == Decimal(1) || (is_ceiling(asked.bound) && !pairing.trades);
    return one && none_of(done, [&](const Term& term) {
             return term.plural || (same_sort(asked, term) && !side.other().matched(term));
           });
  }
  if (asked.key == "som") return pairing.impact() == Impact::spend;
  if ((asked.key == "subscription" || asked.key == "plan") && pairing.effect.verb.has("subscribe")) return true;
  if (is_listed("idle", asked.key) && pairing.impact() != Impact::destroy)
    return !pairing.effect.verb.has("buy") || !heads_compound(side, asked);
  if (asked.key == "hotel")
    return pairing.effect.verb.has("book") && any_of(done, [](const Term& term) { return term.group == "night"; }) &&
           any_of(done, is_english_name);
  if (asked.is(Kind::verb) && pairing.impact() == Impact::draft && asked.group == "draft") return true;
  if (asked.is_generic()) return only_names_sort(pairing, side, asked);
  if (!asked.is(Kind::word, Kind::noun, Kind::verb)) return false;
  return describes_address(side, asked) || gives_purpose(pairing, side, asked) ||
         (pairing.purchases() && (wraps_product(side, asked) || names_destination(side, asked)));
}

bool needs_no_source(const Pairing& pairing, const Term& done) {
  const Side side{pairing.alignment, false};
  if (done.is(Kind::plus) && !done.said)
    return &done != &side.terms().back() && (&done + 1)->is(Kind::money, Kind::label, Kind::number);
  if (done.optional || done.is_marker() || (!done.said && (done.is(Kind::money) || done.label != Label::none)))
    return true;
  if (any_denotes(pairing.remarks, done) && !done.harmless && !done.said) return false;
  if (is_own_wording(pairing, done)) return true;
  if (is_delivery_day(pairing, done)) return true;
  if (done.is(Kind::attribute)) return is_safe_choice(pairing, done);
  if (done.negated) return false;
  if (done.is(Kind::all)) {
    return may_take_all(pairing, done);
  }
  if (counts_contents(pairing, done)) return true;
  if (done.is_generic()) return only_names_sort(pairing, side, done);
  if (done.harmless)
    return !pairing.effect.verb.has("buy") || pairing.effect.verb.has("subscribe") || !is_listed("wares", done.key) ||
           !heads_compound(side, done);
  if (restates_verb(pairing, done) ||
      (done.is(Kind::number) && done.value == Decimal(1) && (done.group.empty() || is_listed("single", done.group)) &&
       done.key == "counted"))
    return true;
  if (done.key == "user" && done.is(Kind::noun))
    return !done.plural && pairing.impact() != Impact::destroy && done.role != Role::from && !side.neighbour(done, 1);
  if (done.key == "meet") return has(pairing.request.terms, Kind::time);
  if (done.is(Kind::name) && done.key.starts_with('.'))
    return pairing.impact() == Impact::send && is_listed("documents", done.key.substr(1));
  return pairing.purchases() && !pairing.trades && !done.said && details_purchase(pairing, side, done);
}

}  // namespace proofgate::gate::rules
