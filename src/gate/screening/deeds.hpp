#pragma once

#include "gate/screening/invocation.hpp"

namespace proofgate::gate {

// A deed is a verb of the rules' vocabulary, or this.
constexpr std::string_view k_no_deed = "nothing";

// What a `does` line of hazards.txt says of the command; empty if none fits.
std::string_view listed_deed(const Invocation& command);

// What a name such as `db:drop` or `deploy-prod` says, by its first telling word; empty if it has none.
std::string_view named_deed(std::string_view name);
// The same for a program's name and its leading operands.
std::string_view named_deed(const Invocation& command);

}  // namespace proofgate::gate
