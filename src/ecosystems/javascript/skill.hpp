#pragma once

#include <map>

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

struct Manager {
  std::string name;
  // The first that exists counts. The last is the usual one.
  std::vector<std::string> lockfiles;
  std::vector<ManagerRelease> releases;
  std::vector<std::string> install;
  // By the first major version that has them.
  std::map<std::uint32_t, std::vector<std::string>> install_flags_since;
  // For every call, a script's too.
  std::vector<std::string> flags;
  std::vector<std::string> mismatch_codes;
  std::vector<std::string> lifecycle;
  std::vector<std::string> workspace_lifecycle;
};

// The content of skills/node-typescript.json.
struct Skill {
  std::string hash;
  // Of that file followed by skills/node-typescript-tests.json.
  std::string tests_from_hash;
  std::vector<Manager> managers;
  std::vector<std::string> manifest_members;
  std::vector<std::string> allowed_settings;
  base::Environment environment;
  std::vector<std::string> tool_caches;
};

const Skill& skill();

}  // namespace proofgate::ecosystems::javascript
