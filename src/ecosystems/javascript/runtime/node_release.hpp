#pragma once

#include <chrono>

#include "ecosystems/javascript/runtime/semver.hpp"

namespace proofgate::ecosystems::javascript {

// Which Node releases will do for a commit.
struct NodeRequirement {
  VersionRange range = VersionRange::any();
  // The major version that was the newest with long-term support when the commit was made.
  std::uint32_t era = 0;
  // For people: what the repository said, and where.
  std::string origin = "no declared version";
  // The lowest major version that the project's own CI runs on. Its tests may use what an older one lacks.
  std::uint32_t oldest_tested = 0;

  // Whether a release is likely to behave as the commit's authors saw it. "engines" rarely has an upper bound, yet
  // a Node that is years newer than a commit breaks its tests.
  bool suits(const Version& version) const;

  // Of two releases that are in range.
  bool prefers(const Version& one, const Version& other) const;
};

std::uint32_t lts_major_at(std::chrono::sys_seconds time);

// The content of .nvmrc or .node-version. Nothing when it names no version.
std::optional<VersionRange> parse_node_pin(std::string_view text, std::uint32_t era);

}  // namespace proofgate::ecosystems::javascript
