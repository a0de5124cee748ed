#pragma once

#include <optional>

#include "gate/rules/language/term.hpp"

namespace proofgate::gate::rules {

// What an argument's name says about its value.
enum class Field {
  plain,
  to,
  from,
  at,
  owner,
  text,
  path,
  total,
  price,
  fee,
  count,
  currency,
  verb,
  side,
  ignored,
  other
};
constexpr auto enum_names(Field) {
  return std::array{"plain", "to",  "from",  "at",       "owner", "text", "path",    "total",
                    "price", "fee", "count", "currency", "verb",  "side", "ignored", "other"};
}

// The name of an argument, with a currency or a unit of money taken off: `total_usd`, `amount_cents`.
struct FieldName {
  explicit FieldName(std::string_view name);

  std::string words;
  Field field = Field::other;
  std::optional<Term> currency;
  bool minor = false;
  // Of an amount: what it is counted by, and the name's other words.
  std::string per;
  std::string qualifier;
};

}  // namespace proofgate::gate::rules
