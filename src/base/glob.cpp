#include "base/glob.hpp"

namespace proofgate::base {
namespace {

std::string glob_expression(std::string_view pattern) {
  std::string expression = "(?s)";
  int open_braces = 0;
  const auto translate = [&](std::string_view prefix, std::string_view meaning) {
    if (!pattern.starts_with(prefix)) return false;
    pattern.remove_prefix(prefix.size());
    expression += meaning;
    return true;
  };
  while (!pattern.empty()) {
    if ((pattern == "/**" && translate("/**", "(?:/.*)?")) || translate("**/", "(?:.*/)?") || translate("**", ".*") ||
        translate("*", "[^/]*") || translate("?", "[^/]") || (open_braces > 0 && translate(",", "|"))) {
      continue;
    }
    if (translate("{", "(?:")) {
      ++open_braces;
    } else if (translate("}", ")")) {
      --open_braces;
    } else if (translate("[!", "[^") || translate("[", "[")) {
      const std::string_view members = pattern.substr(0, pattern.find(']') + 1);
      translate(members, members);
    } else {
      translate(pattern.substr(0, 1), RE2::QuoteMeta(pattern.substr(0, 1)));
    }
  }
  return expression;
}

}  // namespace

Glob::Glob(std::string_view pattern) : expression_(glob_expression(pattern), RE2::Quiet) {}

}  // namespace proofgate::base
