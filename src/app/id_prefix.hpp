#pragma once

#include <optional>
#include <string>
#include <vector>

namespace proofgate::app {

// Runs and decisions are named by the start of an id. All of these throw base::UsageError.

// What was typed, if it is long enough.
std::string id_prefix(std::string_view typed);

std::optional<std::string> only_match(const std::vector<std::string>& ids, std::string_view prefix);

[[noreturn]] void throw_ambiguous_id(std::string_view prefix);

}  // namespace proofgate::app
