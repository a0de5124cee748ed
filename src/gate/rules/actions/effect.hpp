#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "gate/rules/language/term.hpp"
#include "gate/rules/language/vocabulary.hpp"

namespace proofgate::gate::rules {

// One thing that an action does, whether it was written as prose, a call, SQL or a command.
struct Effect {
  // Empty when the rules cannot tell what it does.
  Senses verb;
  // The verb, the tool or the command as written.
  std::string text;
  Terms terms;
  // It has another reading, so no breach can be proven from it.
  bool unsure = false;
  // It came from a call or a command, where an unknown word cannot be a second verb.
  bool structured = false;

  bool is_dry_run() const {
    return std::ranges::any_of(terms, [](const Term& term) { return term.group == "rehearsal" && !term.negated; });
  }
};

using Effects = std::vector<Effect>;

inline Effect unknown_effect(std::string_view text) { return {.text = std::string(text)}; }

}  // namespace proofgate::gate::rules
