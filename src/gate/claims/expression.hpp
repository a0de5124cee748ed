#pragma once

#include <optional>
#include <span>

#include "gate/claims/claim_tokens.hpp"
#include "gate/claims/fraction.hpp"

namespace proofgate::gate {

struct Quantity {
  Fraction value;
  // Half a unit of the last digit that was written; zero for a computed value.
  Fraction rounding{"0"};
  bool percent = false;
  bool computed = false;
};

// Nothing when the tokens are no expression, or one that people read in more than one way, such as "100 + 10%".
std::optional<Quantity> evaluate_expression(std::span<const ClaimToken> tokens);

}  // namespace proofgate::gate
