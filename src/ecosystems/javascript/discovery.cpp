#include "ecosystems/javascript/discovery.hpp"

#include "base/text.hpp"
#include "ecosystems/javascript/manager_choice.hpp"
#include "ecosystems/javascript/skill.hpp"
#include "ecosystems/javascript/tests/code_index.hpp"
#include "ecosystems/javascript/workspaces.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// Null for a manifest that cannot be read.
Json manifest_or_null(std::string_view text) {
  try {
    return base::parse_json(text, base::RepeatedNames::last_wins);
  } catch (const base::JsonError&) {
    return nullptr;
  }
}

bool has_own_lockfile(const source::Tree& project) {
  const auto is_there = [&](const std::string& name) { return project.contains(name); };
  return std::ranges::any_of(skill().managers,
                             [&](const Manager& manager) { return std::ranges::any_of(manager.lockfiles, is_there); });
}

// Many a package.json only tells a bundler how to read its folder, or is built by the project around it.
bool stands_alone(const source::Tree& project, const Manifest& package, bool has_workspaces, bool is_nested) {
  if (package.content.is_null() || package.script("test") || has_workspaces) return true;
  return package.script("build") && (!is_nested || has_own_lockfile(project));
}

}  // namespace

const SkillFile& later_skill_file() {
  static const SkillFile file{.skill = {skill().later_hash, k_ecosystem_name},
                              .tests_from_hash = base::sha256_hex(skill().later_hash + skill().tests_from_hash)};
  return file;
}

std::vector<Found> discover_projects(const source::Tree& tree) {
  const std::vector<std::string> folders = folders_with(tree, {"package.json"});
  Paths paths;
  for (const std::string& folder : folders) paths.insert(path_below(folder, "package.json"));
  std::map<std::string, Json> manifests;
  read_each(tree, paths, [&](const std::string& path, const std::string& text) {
    manifests[folder_of(path)] = manifest_or_null(text);
  });

  std::vector<Found> found;
  std::set<std::string> workspaces;
  for (const std::string& folder : folders) {
    if (workspaces.contains(folder)) continue;
    const source::Tree project = tree.below(folder);
    const Manifest package{folder, manifests[folder]};
    std::vector<std::string> parts = listed_workspaces(project, package.content);
    const bool is_nested =
        std::ranges::any_of(found, [&](const Found& outer) { return source::is_within(folder, outer.folder); });
    const bool has_work = stands_alone(project, package, !parts.empty(), is_nested);
    if (!folder.empty() && !has_work) continue;
    for (std::string& part : parts) workspaces.insert(part = path_below(folder, part));
    found.push_back({.kind = k_ecosystem_name,
                     .folder = folder,
                     .parts = std::move(parts),
                     .yields = !has_work,
                     .skill = has_first_skill(project, package) ? nullptr : &later_skill_file()});
  }
  return found;
}

}  // namespace proofgate::ecosystems::javascript
