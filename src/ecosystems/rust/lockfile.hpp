#pragma once

#include "ecosystems/rust/workspace.hpp"

namespace proofgate::ecosystems::rust {

struct Lockfile {
  std::string text;
  // Of the format.
  std::int64_t version = 1;
  // Those that are not the commit's own, each as NAME@VERSION.
  std::set<std::string> packages;
  // From each source, as ADDRESS?KIND=REF#COMMIT, to one of its packages.
  std::map<std::string, std::string> git_dependencies;
};

// Throws evidence::Inconclusive.
Lockfile read_lockfile(std::string text, const std::string& path);

}  // namespace proofgate::ecosystems::rust
