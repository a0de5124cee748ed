#pragma once

#include "ecosystems/javascript/manifest.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"
#include "ecosystems/javascript/runtime/toolchain.hpp"
#include "supply/layer.hpp"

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
  // The day, as 2026-01-31, where there is no lockfile to follow.
  std::optional<std::string> resolved_as_of;
  // For npm and pnpm, whose packages do not pass the gateway.
  bool lists_downloads = false;
  // The repository's pnpmfile, by name. It runs only to check the lockfile, in a sandbox of which nothing is kept.
  std::map<std::string, std::string> hook_files;
  // As npm before 11 does.
  bool forgives_unlocked_optionals = false;
  // Null if there are none.
  GitPackages* git = nullptr;
};

// Installed dependencies, made without running any code of theirs or the repository's. It never changes.
struct Layer {
  // Its work folder holds what the manager made, and none of the repository's files.
  supply::Layer supplied;
  // Their folders are relative to the project's.
  std::vector<Manifest> packages_with_scripts;
  // Of Yarn and Bun: each package that it took as NAME@VERSION, and the hash of the lockfile that it left.
  std::set<std::string> fetched_packages;
  std::string resolution_hash;
  // What Berry or Bun says of install scripts that the project does not mention.
  std::string default_builds;
};

// Throws evidence::Inconclusive.
Layer provide_layer(const LayerRecipe& recipe, Lockfile& lockfile, Toolchain& toolchain,
                    const supply::Context& context);

// The steps that all ways to install share.
Json layer_inputs(const LayerRecipe& recipe, const Toolchain& toolchain);
void prepare_draft(supply::LayerDraft& draft, const LayerRecipe& recipe,
                   const std::map<std::string, std::string>& files, const Toolchain& toolchain);
sandbox::Job manager_job(const LayerRecipe& recipe, const Toolchain& toolchain);
bool mentions_any(const sandbox::Captured& result, const std::vector<std::string>& codes);
// Throws if that is why the job failed.
void require_lockfile_fits(const LayerRecipe& recipe, const Toolchain& toolchain, const sandbox::Captured& failed,
                           const supply::Context& context);

}  // namespace proofgate::ecosystems::javascript
