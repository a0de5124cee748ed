#pragma once

#include "gate/rules/actions/effect.hpp"

namespace proofgate::gate::rules {

// Whether the text has the shape of a statement, and not just a first word that English has too.
bool looks_like_sql(std::string_view text);

// One effect for each statement. SELECT, DELETE, UPDATE, DROP and TRUNCATE are understood.
Effects sql_effects(std::string_view text);

}  // namespace proofgate::gate::rules
