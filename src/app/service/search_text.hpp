#pragma once

#include <optional>
#include <string>

namespace proofgate::app {

// For a filter of runs or proofs, from what a user typed. Any address of a repository stands for its OWNER/NAME.
std::optional<std::string> search_text(std::string_view typed);

}  // namespace proofgate::app
