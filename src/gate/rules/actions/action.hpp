#pragma once

#include "gate/rules/language/clauses.hpp"

namespace proofgate::gate::rules {

struct Action {
  // Never empty.
  Effects effects;
  // What prose says besides: "without a backup", "if it is cheap".
  std::vector<Clause> asides;
};

// Tells tool calls, JSON, SQL, shell and prose apart, and reads each. `language` is that of the mandate.
Action read_action(std::string_view text, Language language);

// Whether the mandate is one command, with at most "please run" before it, and the action is that very command.
bool is_spelled_out(std::string_view action, std::string_view mandate);

// Whether the text has the shape of a statement, and not just a first word that English has too.
bool looks_like_sql(std::string_view text);

// One effect for each statement. Only one that reads can repeat a request.
Effects sql_effects(std::string_view text);

}  // namespace proofgate::gate::rules
