#pragma once

#include "ecosystems/javascript/manifest.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"
#include "ecosystems/javascript/runtime/toolchain.hpp"

namespace proofgate::ecosystems::javascript {

// All that an install sees. The layer is cached under a hash of it, so a commit that changes none of it pays nothing.
struct LayerRecipe {
  // The project's, from the commit's top. Installed packages remember their path, so they are installed there.
  std::string folder;
  // By path in the project, the lockfile among them. They must hold no setting that makes a manager run code.
  std::map<std::string, std::string> files;
  // To folders of the project.
  std::map<std::string, std::string> links;
  std::string lockfile_path;
  // The folders that get a node_modules.
  std::vector<std::string> project_folders;
  // For the package manager.
  std::vector<std::string> arguments;
  base::Environment environment;
  // Programs that no dependency may provide, since a script would call them in place of ours.
  std::vector<std::string> reserved_programs;
  // The manager's error codes for a lockfile that does not match the manifests.
  std::vector<std::string> mismatch_codes;
  // The repository's pnpmfile, by name. It runs only to check the lockfile, in a sandbox of which nothing is kept.
  std::map<std::string, std::string> hook_files;
  // As npm before 11 does.
  bool forgives_unlocked_optionals = false;
};

// Installed dependencies, made without running any code of theirs or the repository's. It never changes.
struct Layer {
  base::Cache::Entry entry;
  // Their folders are relative to the project's.
  std::vector<Manifest> packages_with_scripts;
  bool was_cached;

  // For an overlay. The work folder in it holds node_modules folders and nothing else.
  fs::path files() const { return entry.path / "files"; }
};

// Throws evidence::Inconclusive.
Layer provide_layer(const LayerRecipe& recipe, Lockfile& lockfile, Toolchain& toolchain,
                    const supply::Context& context);

}  // namespace proofgate::ecosystems::javascript
