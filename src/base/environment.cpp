#include "base/environment.hpp"

#include <unistd.h>

#include <cstdlib>

#include "base/text.hpp"

namespace proofgate::base {

Environment current_environment() {
  Environment result;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto [name, value] = cut(*entry, "=");
    result.emplace(name, value);
  }
  return result;
}

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::optional<std::filesystem::path> find_program(std::string_view name, std::string_view search_path) {
  for (const std::string_view folder : split(search_path, ':')) {
    // A relative entry would find programs in the repository under inspection.
    if (!folder.starts_with('/')) continue;
    auto candidate = std::filesystem::path(folder) / name;
    if (access(candidate.c_str(), X_OK) == 0 && is_regular_file(candidate)) return candidate;
  }
  return std::nullopt;
}

std::optional<std::filesystem::path> find_program(std::string_view name) {
  return find_program(name, variable("PATH").value_or("/usr/local/bin:/usr/bin:/bin"));
}

}  // namespace proofgate::base
