#pragma once

#include <map>

#include "base/enum_names.hpp"
#include "base/environment.hpp"
#include "ecosystems/javascript/packages/package.hpp"

namespace proofgate::ecosystems::javascript {

// A version that is taken when the repository pins none.
struct ManagerRelease {
  Package package;
  std::vector<int> lockfile_formats;
  // The first year of commits that it is the usual choice for.
  int since;
};

// Berry is Yarn from 2 on.
enum class ManagerKind { npm, pnpm, yarn, berry, bun };
constexpr auto enum_names(ManagerKind) { return std::array{"npm", "pnpm", "yarn", "berry", "bun"}; }

struct Manager {
  ManagerKind kind;
  // Of its program.
  std::string name;
  // That a registry has it under, for this machine.
  std::string package;
  // The first that exists counts.
  std::vector<std::string> lockfiles;
  std::vector<ManagerRelease> releases;
  std::vector<std::string> install;
  // In place of that, with no lockfile. npm and pnpm only write one.
  std::vector<std::string> resolve;
  // By the first major version that has them.
  std::map<std::uint32_t, std::vector<std::string>> install_flags_since;
  // For every call, a script's too.
  std::vector<std::string> flags;
  std::vector<std::string> mismatch_codes;
  std::vector<std::string> damage_codes;
  std::vector<std::string> lifecycle;
  std::vector<std::string> workspace_lifecycle;
  // What an install may see of manifests, and of its own file of settings.
  std::vector<std::string> manifest_members;
  std::vector<std::string> settings;
  base::Environment environment;

  // Behind the gateway. For the others we read the lockfile, and download what it names.
  bool fetches_by_itself() const { return kind != ManagerKind::npm && kind != ManagerKind::pnpm; }
};

// The content of skills/node-typescript.json, and what skills/javascript.json adds to it.
struct Skill {
  // Of the first file.
  std::string hash;
  // Of that file followed by skills/node-typescript-tests.json.
  std::string tests_from_hash;
  // Of the first file followed by skills/javascript.json.
  std::string later_hash;
  // In the order of their kinds.
  std::vector<Manager> managers;
  std::vector<std::string> allowed_settings;
  std::vector<std::string> tool_caches;

  const Manager& manager(ManagerKind kind) const { return managers.at(std::to_underlying(kind)); }
};

const Skill& skill();

}  // namespace proofgate::ecosystems::javascript
