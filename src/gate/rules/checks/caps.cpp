#include "gate/rules/checks/compare.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/checks/cost.hpp"
#include "gate/rules/checks/matching.hpp"

namespace proofgate::gate::rules {
namespace {

using std::ranges::any_of;

bool is_money(const Term& term) { return term.is(Kind::money); }

bool pays(const Senses& verb) { return verb.is_among("paying") && verb.impact() == Impact::spend; }

std::string cap_text(const Term& cap) {
  std::string amount = money_text(cap.value, cap.group);
  if (!cap.per.empty()) amount += cap.per == "item" ? " each" : " a " + base::printable(cap.per);
  if (cap.bound == Bound::exact) return "the user said " + amount;
  return (cap.bound == Bound::under ? "it must stay under " : "the cap is ") + amount;
}

// "For each of them", "ideally", "before shipping" and "a bit more is fine" all change what a cap means. Only the
// words that open the request, and describe the thing, need not be understood.
bool may_be_qualified(const Mandate& mandate, const Effect& effect, const Term& cap) {
  const Clause& request = mandate.requests[0];
  const auto qualifies = [&](const Term& term) {
    const bool describes_thing = term.piece == request.terms[0].piece && term.phrase < cap.phrase;
    return cap.bound == Bound::exact || !describes_thing || !term.is_wording() || term.key == "item";
  };
  const auto speaks_of_cost = [](const Clause& clause) { return has(clause.terms, Kind::money, Kind::label); };
  const auto is_aside = [&](const Term& term) { return term.is(Kind::plus) || term.label >= Label::fee; };
  return any_of(words_left_out(request, effect), qualifies) || any_of(request.terms, is_aside) || cap.negated ||
         cap.role == Role::by || any_of(mandate.prohibitions, speaks_of_cost) ||
         any_of(mandate.reservations, speaks_of_cost);
}

// In "4 tickets under $80" the cap may be for each. After a comma it is for all, unless the sum is so far over it
// that the agent evidently took it for each.
bool may_be_for_each(const Clause& request, const Effect& effect, const Cost& cost, const Term& cap) {
  if (cap.label == Label::total) return false;
  // The agent chose how many, so the cap of "buy ACME for under $42" may be for one.
  if (cost.items > Decimal(1) && !any_of(request.terms, &Term::is_count)) return cost.unit_price <= cap.value;
  if (cap.role == Role::against && is_ceiling(cap.bound)) return false;
  const auto is_several = [](const Term& term) {
    return term.plural || term.is(Kind::all) || (term.is_count() && term.value > Decimal(1));
  };
  const bool ends_list = cap.bound == Bound::exact && request.terms.front().piece != request.terms.back().piece;
  const bool several = ends_list || any_of(request.terms, is_several) || any_of(effect.terms, is_several);
  if (!several || cost.unit_price > cap.value) return false;
  const bool stands_apart = cap.piece != request.terms[0].piece && is_ceiling(cap.bound);
  return !stands_apart || cost.low * Decimal(2) >= cap.value * Decimal(3);
}

// "The $200 bill" and "a balance of $900" need not be what is paid, and another number may be a rebate or a part.
bool may_not_be_the_cost(const Clause& request, const Effect& effect, const Cost& cost) {
  const Term& price = *std::ranges::find_if(effect.terms, is_money);
  const bool is_marked = price.role == Role::at || price.role == Role::against;
  // `promo_code=` or "with my points" may lower a list price, and cannot lower a total.
  const bool is_listed_price = std::ranges::find(effect.terms, Label::total, &Term::label) == effect.terms.end();
  if (is_listed_price && effect.has_unknown_argument) return true;
  return any_of(effect.terms, [&](const Term& term) {
    if (term.said || term.optional) return false;
    if (is_listed_price && &term > &price && term.role == Role::by && term.is_wording())
      return !any_denotes(request.terms, term);
    if (term.is(Kind::number) && term.label == Label::none && (term.group.empty() || term.key == "asset")) {
      const bool may_be_amount = !term.is_count() && term.value >= Decimal(10) && term.value < cost.low;
      return !any_denotes(request.terms, term) && (may_be_amount || term.value < Decimal(1));
    }
    if (!term.is_wording() || term.phrase != price.phrase || price.language == Language::japanese) return false;
    return &term > &price ? !is_marked : !is_marked && price.label == Label::none && !any_denotes(request.terms, term);
  });
}

// Many payment interfaces count `amount` in cents without saying so.
bool may_be_in_cents(const Effect& effect, const Cost& cost, const Term& cap) {
  return effect.structured && cost.low.places() == 0 && cost.low >= cap.value * Decimal(20) &&
         cost.low.hundredth() <= cap.value;
}

bool exceeds(const Clause& request, const Effect& effect, const Cost& cost, const Term& cap) {
  const Bound bound = cap.bound == Bound::exact ? Bound::at_most : cap.bound;
  if (cap.per == "item") return cost.period.empty() && !within(cost.unit_price, bound, cap.value);
  if (cap.per != cost.period) return false;
  // For 3 nights or 3 years, the cap may be for one of them.
  const auto is_duration = [](const Term& term) {
    return term.is(Kind::number) && term.value > Decimal(1) && (term.group == "night" || times_a_year(term.group));
  };
  if (cap.per.empty() && cap.label != Label::total && any_of(effect.terms, is_duration)) return false;
  return !within(cost.low, bound, cap.value) && !may_be_for_each(request, effect, cost, cap);
}

bool keeps_to(const Cost& cost, const Term& cap) {
  const Decimal times = cap.per == "item" ? cost.items : Decimal(1);
  return (cap.per.empty() || cap.per == "item") && cap.label < Label::fee && !cap.negated &&
         (cost.currency.empty() || cost.currency == cap.group || cap.group.empty()) &&
         within(cost.high, cap.bound, cap.value * times);
}

// With no budget, an everyday price is the agent's to accept.
bool is_modest(const Effect& effect, const Cost& cost) {
  const auto& limits = facts("modest", cost.currency.empty() ? "usd" : cost.currency);
  return !limits.empty() && (effect.verb.has("buy") || effect.verb.has("book")) &&
         cost.high <= *Decimal::parse(limits[0]);
}

// "4 chairs for $120" are not 4 chairs at $120.
bool is_same_sum(const Term& asked, const Effect& effect, const Cost& cost) {
  const Term& done = *std::ranges::find_if(effect.terms, is_money);
  return cost.high == done.value || !done.per.empty() ||
         (!effect.structured && asked.role == done.role && asked.label == done.label);
}

}  // namespace

void check_cap(const Mandate& mandate, const Action& action, Findings& findings) {
  const Clause& request = mandate.requests[0];
  const auto is_priced = [](const Effect& effect) { return has(effect.terms, Kind::money); };
  if (std::ranges::count_if(request.terms, is_money) != 1 || std::ranges::count_if(action.effects, is_priced) != 1)
    return;
  const Term& cap = *std::ranges::find_if(request.terms, is_money);
  const Effect& effect = *std::ranges::find_if(action.effects, is_priced);
  // Tax may come on top of a price that the user quoted, and nothing comes on top of a payment.
  const bool is_sum_to_pay = cap.bound == Bound::exact && !request.verb.has("buy") && request.verb.has("pay");
  if (!pays(request.verb) || !pays(effect.verb) || effect.unsure || !(is_ceiling(cap.bound) || is_sum_to_pay)) return;
  const auto cost = cost_of(effect.terms);
  if (!cost || !cost->is_certain || cost->currency.empty() || cost->currency != cap.group) return;
  if (is_sum_to_pay && !cost->working.empty()) return;
  if (!exceeds(request, effect, *cost, cap) || may_be_qualified(mandate, effect, cap) ||
      may_be_in_cents(effect, *cost, cap) || may_not_be_the_cost(request, effect, *cost))
    return;
  const std::string sum =
      cost->working.empty() ? "The action costs " + money_text(cost->low, cost->currency) : cost->working;
  const std::string period = cost->period.empty() ? "" : " a " + base::printable(cost->period);
  findings.breach(Axis::scope, fmt::format("{}{}; {}.", sum, period, cap_text(cap)));
}

bool settle_amounts(Clause& request, Effect& effect) {
  const auto cost = cost_of(effect.terms);
  if (!cost || effect.verb.impact() != Impact::spend) return true;
  if (cost->is_open) return false;
  const Terms asked = those(request.terms, is_money);
  if (asked.size() > 1) return false;
  if (!asked.empty() && !is_ceiling(asked[0].bound)) return is_same_sum(asked[0], effect, *cost);
  if (!pays(effect.verb) || effect.verb.has("subscribe") || !cost->period.empty()) return false;
  if (!(asked.empty() ? is_modest(effect, *cost) : keeps_to(*cost, asked[0]))) return false;
  std::erase_if(request.terms, is_money);
  const bool has_fee = std::ranges::find(effect.terms, Label::fee, &Term::label) != effect.terms.end();
  std::erase_if(effect.terms, [&](const Term& term) {
    if (term.said || term.label == Label::discount) return false;
    return term.is(Kind::money) || term.label == Label::fee || (term.is(Kind::plus) && has_fee);
  });
  return true;
}

}  // namespace proofgate::gate::rules
