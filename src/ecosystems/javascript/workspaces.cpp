#include "ecosystems/javascript/workspaces.hpp"

#include "base/glob.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"
#include "ecosystems/javascript/settings.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

std::vector<std::string> package_folders(const source::Tree& tree) {
  constexpr std::string_view k_suffix = "/package.json";
  std::vector<std::string> folders;
  for (const auto& [path, entry] : tree.entries()) {
    if (path.ends_with(k_suffix) && !("/" + path).contains("/node_modules/")) {
      folders.push_back(path.substr(0, path.size() - k_suffix.size()));
    }
  }
  return folders;
}

}  // namespace

std::vector<std::string> find_workspaces(const source::Tree& tree, const std::vector<std::string>& patterns) {
  const auto candidates = package_folders(tree);
  std::vector<std::string> included;
  std::set<std::string> excluded;
  for (std::string pattern : patterns) {
    std::ranges::replace(pattern, '\\', '/');
    const bool excludes = pattern.starts_with('!');
    const std::size_t start = std::min(pattern.find_first_not_of("!/"), pattern.size());
    const base::Glob glob(path_in_repository(pattern.substr(start)));
    if (!glob.is_valid() || pattern.contains('(')) {
      throw evidence::Inconclusive(
          evidence::Reason::no_supported_skill,
          "The workspace pattern {} is not understood; write it with *, **, ?, [] and {{}} alone.", pattern);
    }
    // Wildcards pass over hidden folders.
    const bool may_be_hidden = excludes || ("/" + path_in_repository(pattern.substr(start))).contains("/.");
    for (const std::string& folder : candidates) {
      if (!glob.matches(folder) || (!may_be_hidden && ("/" + folder).contains("/."))) continue;
      if (excludes) {
        excluded.insert(folder);
      } else if (!base::contains(included, folder)) {
        included.push_back(folder);
      }
    }
  }
  std::erase_if(included, [&](const std::string& folder) { return excluded.contains(folder); });
  return included;
}

std::vector<std::string> listed_workspaces(const source::Tree& tree, const Json& manifest) {
  try {
    const bool is_pnpm =
        tree.contains("pnpm-lock.yaml") || (tree.contains(k_pnpm_workspace) && !manifest.contains("workspaces"));
    const Json listed =
        is_pnpm ? base::parse_yaml(tree.read(k_pnpm_workspace).value_or("")) : base::member(manifest, "workspaces");
    return find_workspaces(tree, base::strings_in(listed.is_array() ? listed : base::member(listed, "packages")));
  } catch (const base::JsonError&) {
    return {};
  } catch (const evidence::Inconclusive&) {
    return {};
  }
}

}  // namespace proofgate::ecosystems::javascript
