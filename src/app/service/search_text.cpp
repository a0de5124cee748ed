#include "app/service/search_text.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "evidence/wire_types.hpp"
#include "source/location.hpp"

namespace proofgate::app {

std::optional<std::string> search_text(std::string_view typed) {
  static const RE2 host(R"(^(?i:(?:https?://)?(?:www\.)?github\.com/))");
  std::string text(base::trim(base::printable(typed)));
  // An owner's address is no repository's.
  RE2::Replace(&text, host, "");
  if (const auto location = source::parse_github(text)) text = evidence::repository_name(location->github_url);
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace proofgate::app
