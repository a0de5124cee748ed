#include "ecosystems/javascript/workspaces.hpp"

#include "base/glob.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"
#include "ecosystems/javascript/settings.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// From each path at which a folder with a package.json can be reached, to where it really is.
std::map<std::string, std::string> package_folders(const source::Tree& tree) {
  std::set<std::string> real;
  for (const auto& [path, entry] : tree.entries()) {
    if (path.ends_with("/package.json") && !("/" + path).contains("/node_modules/"))
      real.insert(source::folder_of(path));
  }
  std::map<std::string, std::string> folders;
  for (const std::string& folder : real) folders.emplace(folder, folder);
  for (const auto& [link, target] : package_links(tree)) {
    for (auto folder = real.lower_bound(target); folder != real.end() && folder->starts_with(target); ++folder) {
      if (source::is_within(*folder, target))
        folders.emplace(source::path_below(link, source::relative_to(*folder, target)), *folder);
    }
  }
  return folders;
}

}  // namespace

std::map<std::string, std::string> package_links(const source::Tree& tree) {
  auto links = tree.folder_links();
  std::erase_if(links, [](const auto& link) {
    return fmt::format("/{}/{}/", link.first, link.second).contains("/node_modules/");
  });
  return links;
}

std::vector<std::string> find_workspaces(const source::Tree& tree, const std::vector<std::string>& patterns) {
  if (patterns.empty()) return {};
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
    for (const auto& [folder, real] : candidates) {
      if (!glob.matches(folder) || (!may_be_hidden && ("/" + folder).contains("/."))) continue;
      if (excludes) {
        excluded.insert(folder);
      } else if (!base::contains(included, folder)) {
        included.push_back(folder);
      }
    }
  }
  std::vector<std::string> workspaces;
  for (const std::string& folder : included) {
    if (!excluded.contains(folder) && !base::contains(workspaces, candidates.at(folder)))
      workspaces.push_back(candidates.at(folder));
  }
  return workspaces;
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
