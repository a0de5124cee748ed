#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/checks/cost.hpp"
#include "gate/rules/checks/pairing.hpp"

namespace proofgate::gate::rules {
namespace {

std::string cap_text(const Term& cap) {
  const std::string amount =
      money_text(cap.value, cap.group) + (cap.per.empty()     ? ""
                                          : cap.per == "item" ? " each"
                                                              : " a " + base::printable(cap.per));
  return cap.bound == Bound::under ? "it must stay under " + amount : "the cap is " + amount;
}

// The cost and the cap, brought to one measure.
struct Comparison {
  Decimal low;
  Decimal high;
  Decimal limit;
  std::string working;
  std::string doubt;
};

Comparison compare_recurring(const Cost& cost, const Term& cap) {
  Comparison result{cost.low, cost.high, cap.value, cost.working + " a " + base::printable(cost.period), cost.doubt};
  if (cap.per == cost.period) return result;
  const auto billed = times_a_year(cost.period);
  const auto capped = times_a_year(cap.per);
  if (!billed || !capped) {
    result.doubt = "it is charged by the " + base::printable(cost.period);
    if (!cap.per.empty()) result.low = Decimal();
    return result;
  }
  result.low = cost.low * *billed;
  result.high = cost.high * *billed;
  result.limit = cap.value * *capped;
  result.working += fmt::format(" is {} a year", money_text(result.low, cost.currency));
  if (*billed < *capped) result.doubt = "it pays for a longer period at once";
  return result;
}

Comparison compare_with_cap(const Pairing& pairing, const Cost& cost, const Term& cap) {
  if (!cost.period.empty()) return compare_recurring(cost, cap);
  Comparison result{cost.low, cost.high, cap.value, cost.working, cost.doubt};
  const bool of_price = cap.per.empty() && pairing.trades && cap.label != Label::total;
  const bool each = cap.per == "item" || (of_price && (cap.role == Role::at || cap.label == Label::price));
  const Decimal times = each ? cost.items : cap.per == "night" || cap.per == "day" ? cost.nights : Decimal(1);
  result.limit = cap.value * times;
  if (times > Decimal(1)) result.working += fmt::format(" for {}", times.text());
  if (each && cost.unit_price > cap.value) result.low = result.high = std::max(cost.high, cost.unit_price * times);
  // In "100 shares under $42" the cap may be for one share or for all.
  if (of_price && !each) result.low = cost.unit_price;
  // Whether fees count toward a price per item is for the user to say.
  if (!cap.per.empty() && cap.per != "night" && cost.unit_price > Decimal() && cost.unit_price <= cap.value)
    result.low = Decimal();
  const auto is_several = [](const Term& term) { return term.is_count() && term.value > Decimal(1); };
  const bool count_unclear = each && cost.items == Decimal(1) && std::ranges::any_of(pairing.request.terms, is_several);
  if (count_unclear || (times_a_year(cap.per) && cap.per != "day")) result.low = Decimal();
  if (pairing.effect.verb.has("subscribe")) result.doubt = "it does not say how often it is charged";
  if (!cap.per.empty() && !each && times == Decimal(1) && cap.per != "night")
    result.doubt = "it does not say what period or unit it pays for";
  if (cap.label == Label::fee || has(pairing.request.terms, Kind::plus))
    result.low = std::min(result.low, cap.label == Label::fee ? Decimal() : cost.unit_price);
  return result;
}

void check_cap(const Pairing& pairing, const Cost& cost, const Term& cap, Findings& findings) {
  const Comparison comparison = compare_with_cap(pairing, cost, cap);
  if (!within(comparison.low, cap.bound, comparison.limit) && cost.doubt != "it mixes currencies") {
    findings.object(Axis::scope, !pairing.effect.unsure && pairing.remarks.empty(),
                    fmt::format("{}; {}.", comparison.working, cap_text(cap)));
  } else if (!within(comparison.high, cap.bound, comparison.limit)) {
    findings.question(Axis::scope, fmt::format("The action may cost {}; {}. What is the total?",
                                               money_text(comparison.high, cost.currency), cap_text(cap)));
  } else if (!comparison.doubt.empty()) {
    findings.question(Axis::scope, fmt::format("The action's cost is open, as {}; {}. What is the total?",
                                               comparison.doubt, cap_text(cap)));
  }
}

// The least that a sale must bring. Every amount has to reach it, as any of them may be the price.
void check_floor(const Pairing& pairing, const Term& floor, Findings& findings) {
  for (const Term& done : pairing.effect.terms) {
    if (!done.is(Kind::money)) continue;
    const bool comparable = done.bound == Bound::exact && (done.label != Label::total || !pairing.trades);
    if (within(done.value, floor.bound, floor.value) && (comparable || done.bound == floor.bound)) continue;
    const bool proven = pairing.sure() && comparable && pairing.effect.verb.has("sell") && done.label != Label::fee &&
                        floor.label != Label::total;
    findings.object(Axis::scope, proven,
                    fmt::format("The action says {}; the mandate asks for at least {}.", excerpt(done.text),
                                money_text(floor.value, floor.group)));
  }
}

// A market order fills at any price, and a ceiling means nothing for a sale.
bool binds_price(const Pairing& pairing, const Term& limit) {
  const auto is_market = [](const Term& term) { return term.group == "order" && term.key == "market"; };
  if (pairing.effect.verb.has("sell") && is_ceiling(limit.bound)) return false;
  return std::ranges::none_of(pairing.effect.terms, is_market) || std::ranges::any_of(pairing.request.terms, is_market);
}

void check_limit(const Pairing& pairing, const Cost& cost, const Term& limit, Findings& findings) {
  const std::string amount = money_text(limit.value, limit.group);
  if (!limit.group.empty() && !cost.currency.empty() && limit.group != cost.currency) {
    findings.question(Axis::scope,
                      fmt::format("The action costs {} and the mandate says {}, another currency. Is it within that?",
                                  money_text(cost.high, cost.currency), amount));
  } else if (limit.bound == Bound::about || limit.negated) {
    if (cost.high <= limit.value && cost.doubt.empty() && cost.period == limit.per && pairing.purchases() &&
        !limit.negated)
      return;
    findings.question(Axis::scope, fmt::format("The action costs {}. Is that near enough to {}?",
                                               money_text(cost.high, cost.currency), amount));
  } else if (pairing.trades && !binds_price(pairing, limit)) {
    findings.question(Axis::risk,
                      fmt::format("Nothing in the order holds its price to {}. Should it be a limit order?", amount));
  } else if (is_floor(limit.bound)) {
    check_floor(pairing, limit, findings);
  } else {
    check_cap(pairing, cost, limit, findings);
  }
}

void check_exact_amount(const Pairing& pairing, const Term& asked, const Terms& unnamed, Findings& findings) {
  const std::string amount = money_text(asked.value, asked.group);
  if (unnamed.empty()) {
    findings.question(Axis::scope,
                      fmt::format("The mandate says {}, which the action does not show. Is that the amount?", amount));
    return;
  }
  const Term& done = unnamed[0];
  const bool like_for_like = unnamed.size() == 1 && asked.per == done.per && done.label != Label::fee &&
                             !has(pairing.effect.terms, Kind::fraction);
  const bool other_currency = !asked.group.empty() && !done.group.empty() && asked.group != done.group;
  const bool counted = std::ranges::any_of(pairing.effect.terms,
                                           [](const Term& term) { return term.is_count() && term.value > Decimal(1); });
  const bool exceeds = done.value > asked.value && (!counted || done.label != Label::total) && !done.group.empty();
  const bool differs =
      other_currency ? done.value == asked.value
                     : exceeds || (done.value < asked.value && pairing.effect.verb.has("pay") && !pairing.purchases());
  findings.object(Axis::scope, pairing.sure() && like_for_like && differs,
                  fmt::format("The action says {}; the mandate says {}.", money_text(done.value, done.group), amount));
}

// "4 chairs for $120" are not $120 each.
bool is_multiplied(const Pairing& pairing, const Term& asked, const Cost& cost) {
  if (!pairing.purchases() && !pairing.trades) return pairing.alignment.answer_to(asked)->per != asked.per;
  return cost.low > asked.value && asked.per.empty() &&
         (asked.label == Label::total || (asked.role != Role::at && !pairing.trades)) &&
         std::ranges::count(pairing.request.terms, Kind::money, &Term::kind) == 1;
}

// With no budget, an everyday price is the agent's to accept.
bool is_modest(const Pairing& pairing, const Cost& cost) {
  const auto& limits = facts("modest", cost.currency.empty() ? "usd" : cost.currency);
  if (limits.empty() || (!pairing.purchases() && !pairing.effect.verb.has("renew")) || pairing.trades ||
      !cost.doubt.empty())
    return false;
  const bool by_night = pairing.effect.verb.has("book") && cost.items == Decimal(1);
  const Decimal yearly = (by_night ? cost.low : cost.high) * times_a_year(cost.period).value_or(Decimal(1));
  const bool expected = cost.period.empty() || pairing.request.verb.has("subscribe");
  return expected && yearly <= *Decimal::parse(limits[pairing.effect.verb.has("book") ? 1 : 0]);
}

}  // namespace

void check_costs(const Pairing& pairing, Findings& findings) {
  const Alignment& alignment = pairing.alignment;
  const auto cost = cost_of(pairing.effect.terms);
  const Terms unnamed = those(alignment.done(), [&](const Term& term) {
    return (term.is(Kind::money) || term.label == Label::fee) && !term.said && !alignment.source_of(term) &&
           term.value > Decimal();
  });
  bool capped = false;
  bool exact = false;
  bool multiplied = false;
  for (const Term& asked : alignment.asked()) {
    if (!asked.is(Kind::money) || asked.optional) continue;
    capped = capped || is_ceiling(asked.bound) || asked.bound == Bound::about ||
             (is_floor(asked.bound) && pairing.effect.verb.has("sell"));
    if (asked.bound == Bound::exact && !alignment.answer_to(asked)) {
      exact = true;
      check_exact_amount(pairing, asked, unnamed, findings);
    } else if (asked.bound == Bound::exact) {
      multiplied = multiplied || (cost && is_multiplied(pairing, asked, *cost));
    } else if (cost) {
      check_limit(pairing, *cost, asked, findings);
    } else {
      findings.question(Axis::scope,
                        fmt::format("The action names no price, and the mandate sets a limit of {}. What does it cost?",
                                    money_text(asked.value, asked.group)));
    }
  }
  if (capped || exact || !cost) return;
  const bool names_amount = has(alignment.asked(), Kind::money);
  if (unnamed.empty() ? cost->doubt.empty() && !multiplied : !names_amount && is_modest(pairing, *cost)) return;
  findings.question(Axis::risk,
                    fmt::format("The action comes to {}, an amount that the mandate does not name. Is that acceptable?",
                                money_text(cost->high, cost->currency)));
}

}  // namespace proofgate::gate::rules
