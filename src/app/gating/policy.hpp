#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "app/settings/home.hpp"

namespace proofgate::app {

constexpr const char* k_repository_policy_name = ".proofgate.toml";

// In millionths of the currency's unit.
struct SpendingCap {
  std::string currency;
  std::optional<std::int64_t> per_action;
  std::optional<std::int64_t> per_day;
};

// One file. A list that is absent sets no limit, and an empty one allows nothing.
struct PolicyFile {
  fs::path path;
  std::vector<SpendingCap> caps;
  std::optional<std::vector<std::string>> recipients;
  std::optional<std::vector<std::string>> trusted_keys;
  std::vector<std::string> protected_branches;
  std::vector<std::string> protected_paths;
  bool requires_receipts = false;
  bool asks_unrecognised = false;
};

// Calls that need no request of the user's in a folder. Each entry may be a pattern.
struct Allowance {
  fs::path folder;
  std::vector<std::string> commands;
  std::vector<std::string> tools;
};

// The user's policy.toml, and the .proofgate.toml of the repository that the agent works in. An action has to satisfy
// each file on its own, so the second can only tighten the first.
struct Policy {
  std::vector<PolicyFile> files;
  // Only the user's file may have these five. The mandate is for a proxy that is given none.
  std::string mandate;
  std::vector<Allowance> allowances;
  // The hook records what it would stop, and stops nothing.
  bool observes = false;
  // How long the end of a turn waits for its proof, and the folders in which there is none.
  std::chrono::seconds turn_wait{120};
  std::vector<fs::path> unproved_folders;
  // Why a file could not be read whole.
  std::string fault;

  // Throws base::UsageError, which names the file and the line.
  static Policy read(const Home& home, const fs::path& folder);
  // The same, but a broken file gives a `fault` and as much as could be read of it.
  static Policy read_what_holds(const Home& home, const fs::path& folder);

  bool limits_transfers() const;
  bool requires_receipts() const;
  bool asks_unrecognised() const;
  bool allows_command(const fs::path& folder, const std::string& command) const;
  bool allows_tool(const fs::path& folder, const std::string& server, const std::string& tool) const;
  bool proves_turns_in(const fs::path& folder) const;
  bool protects_branch(const std::string& name) const;
  bool trusts_key(const std::string& id) const;
};

// With `*`, `?` and `[a-z]`, where a star also matches slashes.
bool matches_any(const std::vector<std::string>& patterns, const std::string& text);

}  // namespace proofgate::app
