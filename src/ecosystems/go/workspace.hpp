#pragma once

#include "ecosystems/ecosystem.hpp"
#include "ecosystems/go/mod_file.hpp"

namespace proofgate::ecosystems::go {

// The modules of a commit that one `go` command sees: those of a go.work, or one alone. Paths are from the commit's
// top.
struct Workspace {
  std::string folder;
  std::optional<ModFile> work_file;
  // From their folders. Only the main ones are tested; the others stand in for a dependency.
  std::map<std::string, ModFile> main_modules;
  std::map<std::string, ModFile> replacing_modules;
  // Of all those, with their checksum files.
  std::map<std::string, std::string> manifests;
  // The folders that a `use` or a needed `replace` names, and that are no module of the commit.
  std::vector<std::string> missing_folders;
  bool is_vendored = false;

  // The modules that come from a proxy, or from `vendor`, with their versions.
  std::map<std::string, std::string> outside_requirements() const;
  // As in "./... ./api/...".
  std::string package_patterns() const;
};

// The tree starts in the project's folder. Takes any.
Workspace read_workspace(const source::Tree& tree);

// Throws evidence::Inconclusive for one that Go could not load.
void require_loadable(const Workspace& workspace);

// A module that no go.work uses is a project of its own, wherever it lies.
std::vector<Found> discover_projects(const source::Tree& tree);

}  // namespace proofgate::ecosystems::go
