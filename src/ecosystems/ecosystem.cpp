#include "ecosystems/ecosystem.hpp"

#include "base/text.hpp"

namespace proofgate::ecosystems {

std::vector<std::string> folders_with(const source::Tree& tree, const std::vector<std::string>& names) {
  static const RE2 no_project(
      R"((?i)(?:^|/)(?:\.[^/]+|_{0,2}(?:examples?|samples?|demos?|playgrounds?|templates?|bench|benchmarks?|docs?|)"
      R"(tests?|e2e|(?:test[-_]?)?fixtures?|test[-_]?data|vendor|third[-_]?party|node_modules)_{0,2})(?:/|$))",
      RE2::Latin1);
  std::set<std::string> folders;
  for (const auto& [path, entry] : tree.entries()) {
    if (!base::contains(names, file_name_of(path))) continue;
    if (std::string folder = folder_of(path); !RE2::PartialMatch(folder, no_project)) folders.insert(std::move(folder));
  }
  return {folders.begin(), folders.end()};
}

}  // namespace proofgate::ecosystems
