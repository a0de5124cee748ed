#pragma once

#include "ecosystems/ecosystem.hpp"
#include "evidence/reason.hpp"

// What a commit tells Cargo. Every path here is from the commit's top.

namespace proofgate::ecosystems::rust {

constexpr const char* k_manifest_name = "Cargo.toml";
constexpr const char* k_lockfile_name = "Cargo.lock";

struct TomlFile {
  std::string path;
  Json content;
};

struct Workspace {
  // Where Cargo.lock belongs.
  std::string root;
  // By folder: the members, what they depend on by path, and the roots that those inherit from.
  std::map<std::string, Json> manifests;
  // The folders of the packages that are tested, and the root.
  std::set<std::string> members;
  // Cargo's configuration files, the nearest first.
  std::vector<TomlFile> settings;
  // A legacy file, which holds only a channel, is given the present form.
  std::optional<TomlFile> toolchain_file;
  // Those that dependencies name.
  std::set<std::string> registries;
  // From each source, as ADDRESS?KIND=REF#COMMIT, to one of its packages.
  std::map<std::string, std::string> git_dependencies;
  // The first reason why it cannot be run.
  std::optional<evidence::Inconclusive> refusal;

  // The nearest one that is set, or null.
  const Json& setting(std::initializer_list<std::string_view> keys) const;
  // Whether its settings take the default registry's crates from a folder of the commit.
  bool is_vendored() const;
  std::string lockfile_path() const { return path_below(root, k_lockfile_name); }
  std::string target_folder() const;
};

// Reads all of a commit's manifests and settings at once.
class WorkspaceReader {
 public:
  // `replaced` stands in for the commit's files.
  explicit WorkspaceReader(const source::Tree& top, std::map<std::string, std::string> replaced = {});

  // Takes any folder with a manifest.
  Workspace read(const std::string& folder) const;

 private:
  std::map<std::string, std::string> texts_;
};

std::vector<Found> discover_workspaces(const source::Tree& tree);

}  // namespace proofgate::ecosystems::rust
