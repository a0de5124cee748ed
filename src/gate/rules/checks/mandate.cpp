#include "gate/rules/checks/mandate.hpp"

#include "base/text.hpp"
#include "gate/rules/checks/matching.hpp"

namespace proofgate::gate::rules {
namespace {

bool is_limit(const Term& term) { return term.is(Kind::money, Kind::number) && term.bound != Bound::exact; }

// "Don't spend more than $120" or "pay at most $42 a share": a limit on another request.
bool states_only_limits(const Clause& clause) {
  const bool about_cost = clause.verb.empty() || clause.verb.has("pay") || clause.verb.has("go") ||
                          (clause.mood == Mood::forbidding && clause.verb.impact() == Impact::spend);
  return about_cost && std::ranges::any_of(clause.terms, is_limit) &&
         std::ranges::all_of(clause.terms, [](const Term& term) {
           return is_limit(term) || term.is_marker() || term.optional || term.is(Kind::all) || term.group == "x" ||
                  term.key == "x";
         });
}

Terms limits_of(const Clause& clause) {
  Terms limits = those(clause.terms, [](const Term& term) { return !term.is(Kind::pronoun, Kind::all); });
  for (Term& term : limits) {
    if (is_limit(term) && clause.mood == Mood::forbidding) term.bound = opposite(term.bound);
  }
  return limits;
}

// "No wait, make it 4" replaces the one earlier term of its sort.
bool apply_correction(Clause& request, const Term& replacement) {
  if (replacement.is_marker()) return true;
  const auto is_replaced = [&](const Term& term) { return same_sort(term, replacement); };
  if (std::ranges::count_if(request.terms, is_replaced) != 1 || replacement.negated) return false;
  Term& old = *std::ranges::find_if(request.terms, is_replaced);
  old.text = replacement.text;
  old.value = replacement.value;
  old.parts = replacement.parts;
  if (!old.is(Kind::number, Kind::money)) old.key = replacement.key;
  if (replacement.bound != Bound::exact) old.bound = replacement.bound;
  if (!replacement.per.empty()) old.per = replacement.per;
  if (!replacement.group.empty()) old.group = replacement.group;
  return true;
}

void correct(Mandate& mandate, const Clause& correction) {
  const bool repeats_verb =
      mandate.requests.size() == 1 && (correction.verb.empty() || correction.verb.meets(mandate.requests[0].verb));
  bool applied = repeats_verb && std::ranges::any_of(correction.terms, &Term::is_content);
  for (const Term& term : correction.terms) applied = applied && apply_correction(mandate.requests[0], term);
  if (applied) return;
  mandate.unread.push_back({.text = correction.text.empty() ? "a correction" : correction.text});
  append(mandate.unread, correction.terms);
  for (Clause& request : mandate.requests) request.unsure = true;
}

bool may_spend(const Clause& request) { return request.verb.empty() || request.verb.may(Impact::spend); }

// "Get" and "need" ask for a purchase only beside a budget or a quantity, and so does a request with no verb.
void settle_request(Clause& request) {
  const bool priced = has(request.terms, Kind::money);
  const bool counted = std::ranges::any_of(request.terms, &Term::is_count);
  const bool bookable = std::ranges::any_of(
      request.terms, [](const Term& term) { return term.group == "trip" || is_listed("bookable", term.key); });
  if (request.verb.has("any") && !priced && !has(request.terms, Kind::label)) {
    // "Get a charger" may be served by a purchase, and "get a list" by reading.
    request.unsure = true;
  } else if (request.verb.has("read") && request.verb.has("buy")) {
    request.unsure = request.unsure || !(priced || counted);
    request.verb = Senses(priced || counted || bookable ? "buy|book" : "read");
  } else if (request.verb.empty() && !request.terms.empty()) {
    const bool capped = std::ranges::any_of(
        request.terms, [](const Term& term) { return term.is(Kind::money) && is_ceiling(term.bound); });
    if (capped || (bookable && (counted || has(request.terms, Kind::date, Kind::time)) && !request.terms[0].maybe_verb))
      request.verb = Senses("buy|book");
    request.unsure = request.unsure || request.terms[0].maybe_verb;
  }
  settle_sense(request.verb, request.terms);
  for (std::size_t index = 0; index < request.terms.size() && request.verb.impact() == Impact::spend; ++index) {
    // The 300 of "under 300" is money unless it counts something.
    Term& term = request.terms[index];
    const bool ends_phrase = index + 1 == request.terms.size() || request.terms[index + 1].phrase != term.phrase;
    if (term.is(Kind::number) && term.group.empty() && is_ceiling(term.bound) && ends_phrase &&
        term.value >= Decimal(20)) {
      term.kind = Kind::money;
    }
  }
}

// In "find a flight under $300 and book it", the second request is about the same thing.
void resolve_pronouns(std::vector<Clause>& requests) {
  for (std::size_t index = 1; index < requests.size(); ++index) {
    Clause& request = requests[index];
    const Clause& before = requests[index - 1];
    if (request.verb.only_looks() || before.verb.only_looks() || !has(request.terms, Kind::pronoun)) continue;
    const auto antecedent = std::span(before.terms).first(std::min<std::size_t>(before.terms.size(), 64));
    append_piece(request.terms, those(antecedent, [](const Term& term) { return !term.is(Kind::pronoun); }));
  }
}

// "I rebased feature/search, so push that branch."
void resolve_by_remarks(Mandate& mandate) {
  const auto is_name = [](const Term& term) { return term.is(Kind::name); };
  if (mandate.requests.size() != 1 || std::ranges::count_if(mandate.remarks, is_name) != 1) return;
  Terms& terms = mandate.requests[0].terms;
  if (!std::ranges::all_of(
          terms, [](const Term& term) { return term.is_generic() || term.is(Kind::pronoun, Kind::attribute); }))
    return;
  append_piece(terms, with(those(mandate.remarks, is_name), &Term::role, Role::none));
  std::erase_if(mandate.remarks, is_name);
}

void add_limits(Mandate& mandate, const Terms& limits) {
  if (limits.empty()) return;
  if (std::ranges::count_if(mandate.requests, may_spend) == 1) {
    append_piece(std::ranges::find_if(mandate.requests, may_spend)->terms, limits);
  } else if (mandate.requests.size() == 1) {
    append_piece(mandate.requests[0].terms, limits);
  } else {
    append(mandate.unread, limits);
  }
}

}  // namespace

Mandate compile_mandate(Terms terms) {
  Mandate mandate;
  Terms limits;
  std::vector<Clause> corrections;
  for (Clause& clause : read_clauses(std::move(terms), Voice::user)) {
    const bool follows_request = clause.mood == Mood::plain && !mandate.requests.empty();
    if ((follows_request || clause.mood == Mood::forbidding) && states_only_limits(clause)) {
      append_piece(limits, limits_of(clause));
      continue;
    }
    switch (clause.mood) {
      case Mood::plain:
        mandate.requests.push_back(std::move(clause));
        break;
      case Mood::forbidding:
        mandate.prohibitions.push_back(std::move(clause));
        break;
      case Mood::condition:
        mandate.conditions.push_back(std::move(clause));
        break;
      case Mood::reservation:
        mandate.reservations.push_back(std::move(clause));
        break;
      case Mood::correction:
        corrections.push_back(std::move(clause));
        break;
      case Mood::remark:
        append(mandate.remarks, std::move(clause.terms));
        break;
    }
  }
  resolve_by_remarks(mandate);
  // A date or an allergy among the reasons is a constraint after all.
  append(mandate.unread, those(mandate.remarks, [](const Term& term) {
           return term.is_content() && !term.is(Kind::word, Kind::noun, Kind::verb, Kind::all);
         }));
  add_limits(mandate, limits);
  for (const Clause& correction : corrections) correct(mandate, correction);
  resolve_pronouns(mandate.requests);
  std::ranges::for_each(mandate.requests, settle_request);
  return mandate;
}

}  // namespace proofgate::gate::rules
