#include "gate/rules/checks/mandate.hpp"

#include "gate/rules/checks/matching.hpp"
#include "gate/rules/language/scanner.hpp"

namespace proofgate::gate::rules {
namespace {

bool is_limit(const Term& term) { return term.is(Kind::money, Kind::number) && term.bound != Bound::exact; }

// "Don't spend more than $120" or "pay at most $42 a share": a limit on another request.
bool states_only_limits(const Clause& clause) {
  const bool about_cost = clause.verb.empty() || clause.verb.has("pay") || clause.verb.has("go") ||
                          (clause.mood == Mood::forbidding && clause.verb.impact() == Impact::spend);
  return about_cost && std::ranges::any_of(clause.terms, is_limit) &&
         std::ranges::all_of(clause.terms, [](const Term& term) {
           return is_limit(term) || term.is_marker() || term.optional || term.is(Kind::all);
         });
}

Terms limits_of(const Clause& clause) {
  Terms limits = those(clause.terms, [](const Term& term) { return !term.is(Kind::pronoun, Kind::all); });
  for (Term& term : limits) {
    if (is_limit(term) && clause.mood == Mood::forbidding) term.bound = opposite(term.bound);
    // What one spends is a sum.
    if (term.is(Kind::money) && term.per.empty() && term.label == Label::none && lower_case(clause.text) == "spend")
      term.label = Label::total;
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

// In "find a flight under $300 and book it", the second request is about the same thing.
void resolve_pronouns(std::vector<Clause>& requests) {
  for (std::size_t index = 1; index < requests.size(); ++index) {
    Clause& request = requests[index];
    const Clause& before = requests[index - 1];
    if (request.verb.only_looks() || before.verb.only_looks() || !has(request.terms, Kind::pronoun)) continue;
    append_piece(request.terms, antecedent_in(before));
  }
}

// In "Ask me before deleting. Yes, delete a.txt", the request may be the user's answer.
void note_answer(const Clause& request, std::vector<Clause>& reservations) {
  for (Clause& earlier : reservations)
    earlier.unsure = earlier.unsure || earlier.verb.empty() || earlier.verb.meets(request.verb);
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
  const std::array by_mood{&mandate.requests, &mandate.prohibitions, &mandate.conditions, &mandate.reservations,
                           &corrections};
  for (Clause& clause : read_clauses(std::move(terms), Voice::user)) {
    const bool follows_request = clause.mood == Mood::plain && !mandate.requests.empty();
    if ((follows_request || clause.mood == Mood::forbidding) && states_only_limits(clause)) {
      append_piece(limits, limits_of(clause));
    } else if (clause.mood == Mood::remark) {
      append(mandate.remarks, std::move(clause.terms));
    } else {
      if (clause.mood == Mood::plain) note_answer(clause, mandate.reservations);
      by_mood.at(std::to_underlying(clause.mood))->push_back(std::move(clause));
    }
  }
  add_limits(mandate, limits);
  for (const Clause& correction : corrections) correct(mandate, correction);
  resolve_pronouns(mandate.requests);
  for (Clause& request : mandate.requests) settle_sense(request.verb, request.terms, Voice::user);
  return mandate;
}

}  // namespace proofgate::gate::rules
