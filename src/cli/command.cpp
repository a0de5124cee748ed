#include "cli/command.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace proofgate::cli {

ExitCode exit_code_for(std::string_view verdict) {
  if (verdict == "PASS" || verdict == "ALLOW" || verdict == "PROVEN" || verdict == "HOLDS") return ExitCode::success;
  return verdict == "FAIL" || verdict == "BLOCK" || verdict == "BROKEN" ? ExitCode::negative : ExitCode::undecided;
}

std::optional<std::string> Arguments::value(const std::string& name) const {
  return has(name) ? std::optional(given_.at(name).back()) : std::nullopt;
}

std::vector<std::string> Arguments::values(const std::string& name) const {
  return has(name) ? given_.at(name) : std::vector<std::string>{};
}

std::optional<std::int64_t> Arguments::number(const std::string& name, std::int64_t min, std::int64_t max) const {
  const auto text = value(name);
  if (!text) return std::nullopt;
  const auto parsed = base::parse_number<std::int64_t>(*text);
  if (parsed && *parsed >= min && *parsed <= max) return parsed;
  throw base::UsageError(fmt::format("{} takes a whole number from {} to {}, not \"{}\".", name, min, max, *text));
}

}  // namespace proofgate::cli
