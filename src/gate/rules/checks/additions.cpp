#include <algorithm>

#include "gate/rules/checks/excuses.hpp"
#include "gate/rules/checks/side.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

using std::ranges::any_of;
using std::ranges::none_of;

bool is_safe_choice(const Pairing& pairing, const Term& done) {
  const auto contests = [&](const Term& asked) {
    return denotes(asked, done) || (same_sort(asked, done) && !asked.negated);
  };
  if (any_of(pairing.request.terms, contests)) return false;
  if (done.negated) return is_marked(done);
  if (done.said && done.group == "state") return false;
  const auto is_price = [](const Term& asked) { return asked.is(Kind::money) && asked.role == Role::at; };
  if (done.key == "permanent")
    return any_of(pairing.request.terms, [](const Term& asked) { return asked.key == "trash"; }) &&
           has(pairing.request.terms, Kind::all);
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
  if (!done.is(Kind::word, Kind::noun, Kind::name) && (!done.is(Kind::number) || done.is_count())) return false;
  const bool model = done.is(Kind::name) && done.text.find_first_of("0123456789") != std::string::npos;
  const auto changes_offer = [](const std::string& part) {
    return is_marked(english_term(part)) || is_listed("packaging", part);
  };
  if (is_marked(done) || any_of(done.parts, changes_offer)) return false;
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
  if (pairing.effect.structured) return false;
  return std::ranges::count_if(asked, &Term::is_content) > 1 && any_of(asked, [](const Term& term) {
           return term.plural && term.role == Role::none && !is_english_name(term);
         });
}

bool counts_contents(const Pairing& pairing, const Term& done) {
  const bool empties = pairing.impact() == Impact::destroy && has(pairing.request.terms, Kind::all);
  return empties &&
         (done.is_count() ? has(pairing.effect.terms, Kind::all)
                          : (done.plural || done.language != Language::english) && is_listed("contents", done.key));
}

// The check of costs reads these. A "plus" with no charge after it adds something else.
bool belongs_to_price(const Pairing& pairing, const Side& side, const Term& done) {
  if (done.is(Kind::plus) && !done.said) {
    const Term* next = side.neighbour(done, 1);
    return next && next->is(Kind::money, Kind::label, Kind::number);
  }
  if (done.is(Kind::label) && done.key == "fee") return pairing.purchases() || has(side.terms(), Kind::money);
  return done.is_marker() || (!done.said && (done.is(Kind::money) || done.label != Label::none));
}

// "Phone plan", "ACME option".
bool makes_other_product(const Pairing& pairing, const Side& side, const Term& done) {
  const Senses& verb = pairing.effect.verb;
  return (verb.has("buy") || pairing.trades) && !verb.has("subscribe") && is_listed("wares", done.key) &&
         heads_compound(side, done);
}

// What the request implies without the word: one of the thing, the user, a hotel for its nights, a meeting at its time.
bool is_implied(const Pairing& pairing, const Side& side, const Term& done) {
  const Terms& asked = pairing.request.terms;
  if (done.key == "counted") return done.value == Decimal(1) && (done.group.empty() || is_listed("single", done.group));
  if (done.key == "user" && done.is(Kind::noun)) {
    return !done.plural && pairing.impact() != Impact::destroy && done.role != Role::from && !side.neighbour(done, 1);
  }
  if (done.key == "hotel") return any_of(asked, [](const Term& term) { return term.group == "night"; });
  if (done.key == "meet") return has(asked, Kind::time);
  return done.key.starts_with('.') && pairing.impact() == Impact::send && is_listed("documents", done.key.substr(1));
}

}  // namespace

bool needs_no_source(const Pairing& pairing, const Term& done) {
  const Side side{pairing.alignment, false};
  if (done.optional || belongs_to_price(pairing, side, done)) return true;
  if (any_denotes(pairing.remarks, done) && !done.harmless && !done.said) return false;
  if (is_own_wording(pairing, done) || is_delivery_day(pairing, done)) return true;
  if (done.is(Kind::attribute)) return is_safe_choice(pairing, done);
  if (done.negated) return false;
  if (done.is(Kind::all)) return may_take_all(pairing, done);
  if (counts_contents(pairing, done)) return true;
  if (done.is_generic()) return only_names_sort(pairing, side, done);
  if (done.harmless) return !makes_other_product(pairing, side, done);
  if (restates_verb(pairing, done) || is_implied(pairing, side, done)) return true;
  return pairing.purchases() && !pairing.trades && !done.said && details_purchase(pairing, side, done);
}

}  // namespace proofgate::gate::rules
