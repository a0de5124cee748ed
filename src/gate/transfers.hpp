#pragma once

#include "gate/assessment.hpp"
#include "gate/guarded_call.hpp"

namespace proofgate::gate {

// Amounts are millionths of the currency's unit, rounded up.
constexpr std::int64_t k_amount_unit = 1'000'000;
// Past any cap, and far from overflowing a sum.
constexpr std::int64_t k_huge_amount = std::int64_t{1} << 54;

struct Payment {
  // Empty when the action does not show how much it pays, or in what.
  std::string currency;
  // The two readings of "2 chairs, $45".
  std::int64_t low = 0;
  std::int64_t high = 0;
  // It comes again and again, or may cost more than `high`.
  bool is_open = false;
};

// What an action pays and whom it reaches, whatever the mandate says: all that a policy needs to know.
struct Transfers {
  std::vector<Payment> payments;
  // Addresses of every sort, in lower case.
  std::vector<std::string> recipients;
  // It sends or pays to somebody whom it gives no address for.
  bool has_unnamed_recipient = false;
};

Transfers read_transfers(const Proposal& proposal);
Transfers read_transfers(const std::vector<Step>& steps);

// The code that the rules use for "usd" or "€".
std::optional<std::string> currency_named(std::string_view name);
std::string amount_text(std::int64_t amount, std::string_view currency);

}  // namespace proofgate::gate
