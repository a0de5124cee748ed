#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace proofgate::base {

using Environment = std::map<std::string, std::string, std::less<>>;

Environment current_environment();

// The variable's value, unless it is unset or empty.
std::optional<std::string> variable(const char* name);

// The first executable of that name in the absolute folders of `search_path`, or of PATH.
std::optional<std::filesystem::path> find_program(std::string_view name, std::string_view search_path);
std::optional<std::filesystem::path> find_program(std::string_view name);

}  // namespace proofgate::base
