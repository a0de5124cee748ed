#pragma once

#include <optional>

#include "gate/rules/language/term.hpp"

namespace proofgate::gate::rules {

// What an effect costs. "2 chairs, $45" may be $45 or $90, so there are two readings: allowing needs the high one to
// be within the cap, and blocking needs the low one to be over it.
struct Cost {
  Decimal low;
  Decimal high;
  // Empty when the effect names none.
  std::string currency;
  // The billing period, when the cost comes again and again.
  std::string period;
  Decimal items{1};
  Decimal nights{1};
  // The dearest price that is surely for one item.
  Decimal unit_price;
  // "2 × $45 + $12 shipping = $102"; empty when there was nothing to compute.
  std::string working;
  // Even `high` may be too low.
  bool is_open = false;
  // No reading comes to less than `low`: there is one price, and each other amount is surely a fee on top of it.
  bool is_certain = false;
};

// Nothing when the terms hold no amount of money.
std::optional<Cost> cost_of(std::span<const Term> terms);

// How often a year a period comes; nothing for "item" and other units that are no period.
std::optional<Decimal> times_a_year(std::string_view period);

std::string money_text(Decimal amount, std::string_view currency);

}  // namespace proofgate::gate::rules
