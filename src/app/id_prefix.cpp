#include "app/id_prefix.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace proofgate::app {

std::string id_prefix(std::string_view typed) {
  std::string prefix(base::trim(typed));
  if (prefix.size() < 4) throw base::UsageError("Give at least the first 4 characters of an id.");
  return prefix;
}

std::optional<std::string> only_match(const std::vector<std::string>& ids, std::string_view prefix) {
  if (ids.size() > 1) throw_ambiguous_id(prefix);
  return ids.empty() ? std::nullopt : std::optional(ids.front());
}

void throw_ambiguous_id(std::string_view prefix) {
  throw base::UsageError(fmt::format("Several ids start with {}; give more of it.", prefix));
}

}  // namespace proofgate::app
