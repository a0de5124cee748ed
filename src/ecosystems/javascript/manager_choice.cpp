#include "ecosystems/javascript/manager_choice.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "ecosystems/javascript/settings.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

ManagerKind likely_without_lockfile(const source::Tree& tree, const Manifest& root) {
  static const RE2 calls_bun(R"((?:^|[\s;&|(])bunx?\s)");
  if (tree.contains(k_pnpm_workspace)) return ManagerKind::pnpm;
  if (tree.contains(k_berry_settings)) return ManagerKind::yarn;
  const bool needs_bun = tree.contains(k_bunfig) || RE2::PartialMatch(root.script("test").value_or(""), calls_bun);
  return needs_bun ? ManagerKind::bun : ManagerKind::npm;
}

}  // namespace

std::optional<std::string> find_lockfile(const source::Tree& tree, const Manager& manager) {
  const auto found = std::ranges::find_if(manager.lockfiles, [&](const auto& name) { return tree.contains(name); });
  return found == manager.lockfiles.end() ? std::nullopt : std::optional(*found);
}

const Manager& choose_manager(const source::Tree& tree, const Manifest& root) {
  const std::string pin = base::string_member(root.content, "packageManager").value_or("");
  const std::string_view pinned = base::trim(base::cut(pin, "@").first);
  std::vector<const Manager*> locked;
  for (const Manager& manager : skill().managers) {
    if (manager.kind != ManagerKind::berry && find_lockfile(tree, manager)) locked.push_back(&manager);
  }
  if (!pinned.empty()) {
    const auto chosen = std::ranges::find(skill().managers, pinned, &Manager::name);
    if (chosen == skill().managers.end()) {
      throw Inconclusive(Reason::unsupported_package_manager,
                         "The project uses {}, and only npm, pnpm, Yarn and Bun are supported.", pinned);
    }
    if (locked.empty() || base::contains(locked, &*chosen)) return *chosen;
    throw Inconclusive(Reason::lockfile_mismatch,
                       "package.json pins {}, but the only lockfile is {}'s; commit the one that fits.", pinned,
                       locked.front()->name);
  }
  if (locked.empty()) return skill().manager(likely_without_lockfile(tree, root));
  // npm keeps a yarn.lock that it finds up to date, and Bun writes one for others to read.
  if (locked.size() > 1) std::erase(locked, &skill().manager(ManagerKind::yarn));
  if (locked.size() > 1) std::erase(locked, &skill().manager(ManagerKind::bun));
  if (locked.size() > 1) {
    throw Inconclusive(Reason::lockfile_mismatch,
                       "The commit has lockfiles of both npm and pnpm; remove one, or pin a manager with "
                       "\"packageManager\" in package.json.");
  }
  return *locked.front();
}

bool has_first_skill(const source::Tree& tree, const Manifest& root) {
  try {
    const Manager& manager = choose_manager(tree, root);
    return root.content.is_null() || (!manager.fetches_by_itself() && find_lockfile(tree, manager));
  } catch (const Inconclusive&) {
    return true;
  }
}

std::optional<std::string> yarn_version(const Manifest& root, std::string_view yarnrc_yml) {
  static const RE2 own_copy(R"((?m)^"?yarnPath"?:.*\byarn-(\d+\.\d+\.\d+(?:-rc\.\d+)?)\.c?js)", RE2::Latin1);
  const std::string pin = base::string_member(root.content, "packageManager").value_or("");
  std::string version = split_package_id(base::cut(base::trim(pin), "+").first).second;
  if (version.empty() || version.starts_with("1."))
    RE2::PartialMatch(base::without_bom(yarnrc_yml), own_copy, &version);
  return version.empty() ? std::nullopt : std::optional(version);
}

}  // namespace proofgate::ecosystems::javascript
