#pragma once

#include <fmt/format.h>

#include <string>

namespace proofgate::store {

// Holds when the parameter is null, a part of the repository's OWNER/NAME, or the start of the commit, in any letter
// case. A text holds another if taking that out changes it: the one way that both databases have, and it has no
// wildcards.
inline std::string search_condition(std::string_view parameter, std::string_view commit_column) {
  return fmt::format(
      "(CAST({0} AS TEXT) IS NULL OR substr({1}, 1, length({0})) = lower({0}) OR replace({2}, lower({0}), '') <> {2})",
      parameter, commit_column, "replace(lower(repository_url), 'https://github.com/', '')");
}

}  // namespace proofgate::store
