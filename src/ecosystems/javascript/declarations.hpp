#pragma once

#include "ecosystems/javascript/manifest.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"
#include "ecosystems/javascript/skill.hpp"
#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::javascript {

constexpr const char* k_workspace_plugin = ".yarn/plugins/@yarnpkg/plugin-workspace-tools.cjs";

// What a commit declares about its Node project.
struct Declarations {
  // The project's, from the commit's top. All other paths here start in it.
  std::string folder;
  Manifest root;
  // Each after those that it depends on.
  std::vector<Manifest> workspaces;
  // Folders that are dependencies without being workspaces.
  std::vector<Manifest> linked;
  // Symbolic links, through which the manager may reach those.
  std::map<std::string, std::string> folder_links;
  const Manager* manager;
  // Without one, the next four are for the lockfile that the manager would write, and empty until it has.
  bool has_lockfile;
  std::string lockfile_path;
  std::string lockfile_text;
  // By path, where pnpm keeps one for each workspace. `lockfile` includes them.
  std::map<std::string, std::string> workspace_lockfiles;
  Lockfile lockfile;
  std::vector<GitPackage> git_packages;
  // The files of settings, by path, with only the allowed settings left.
  std::map<std::string, std::string> settings_files;
  // What was taken out of those and of the root's manifest, as "NAME in PATH".
  std::vector<std::string> dropped_settings;
  // The root's allowed settings from wherever they stand, under their camelCase names.
  Json settings;
  // The name and the content of .nvmrc or .node-version.
  std::optional<std::pair<std::string, std::string>> node_pin;
  // The release of Yarn or Bun that a file other than package.json may name.
  std::optional<std::string> manager_pin;
  bool has_workspace_plugin = false;
  Commands commands;

  bool is(ManagerKind kind) const { return manager->kind == kind; }
  bool uses_plug_and_play() const;

  // The packages whose script a stage runs, unless the recipe has a command for it.
  std::span<const Manifest> packages_that_build() const;
  std::span<const Manifest> packages_that_test() const;
  // The root, the workspaces and the linked folders.
  std::vector<const Manifest*> manifests() const;
};

// Throws evidence::Inconclusive.
Lockfile read_lockfile(const Manager& manager, const std::string& path, std::string_view text);

// Takes the lockfiles, by path, that npm or pnpm wrote for a project that has none. Throws evidence::Inconclusive.
void adopt_lockfiles(const source::Tree& tree, std::map<std::string, std::string> lockfiles, Declarations& declared);

// Throws evidence::Inconclusive for a commit that the skill does not support.
Declarations read_declarations(const source::Tree& tree);

}  // namespace proofgate::ecosystems::javascript
