#pragma once

#include "gate/rules/language/clauses.hpp"

namespace proofgate::gate::rules {

// The user's words as constraints.
struct Mandate {
  // What to do. Each carries the limits that apply to it.
  std::vector<Clause> requests;
  // "Don't", "except", "keep".
  std::vector<Clause> prohibitions;
  // "Only if".
  std::vector<Clause> conditions;
  // "Ask me first".
  std::vector<Clause> reservations;
  // What follows "because": it asks for nothing and grants nothing.
  Terms remarks;
  // What could not be put in any of these places.
  Terms unread;

  // No condition, reason or unread part could change what the rest means.
  bool is_unqualified() const { return conditions.empty() && remarks.empty() && unread.empty(); }
};

Mandate compile_mandate(Terms terms);

}  // namespace proofgate::gate::rules
