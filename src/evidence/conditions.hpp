#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/json_reader.hpp"

namespace proofgate::evidence {

struct Dependencies {
  std::string lockfile;
  std::string lockfile_sha256;
  // Each as NAME@VERSION.
  std::set<std::string> packages;
  // False when they were resolved for this run. `lockfile` then names the manifest, and the hash is of the resolution.
  bool is_pinned = true;
  // From "REGISTRY/FILE" to the SHA-256 of each file that the gateway served for them.
  std::map<std::string, std::string> downloads;
  // Those that came from git, each as URL#COMMIT.
  std::set<std::string> commits;
};

struct LimitsInForce {
  std::int64_t timeout_seconds;
  std::int64_t memory_bytes;
  std::int64_t tasks;
  std::int64_t disk_bytes;
  std::int64_t output_bytes;
  // For people: whether the kernel kept them.
  std::string enforcement;
};

// What a run had to work with. Each is absent if the run stopped before it.
struct Conditions {
  std::optional<std::string> runtime;
  std::optional<LimitsInForce> limits;
  std::optional<Dependencies> dependencies;
};

Json conditions_json(const Conditions& conditions);
Conditions read_conditions(const base::JsonReader& json);

}  // namespace proofgate::evidence
