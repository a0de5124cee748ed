#include "ecosystems/javascript/declarations.hpp"

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "ecosystems/javascript/settings.hpp"
#include "ecosystems/javascript/workspaces.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using evidence::Inconclusive;
using evidence::Reason;
using Files = std::map<std::string, std::string>;

constexpr const char* k_manifest = "package.json";
constexpr std::array k_node_pin_files{".nvmrc", ".node-version"};
constexpr std::array k_foreign_lockfiles{"yarn.lock", "bun.lock", "bun.lockb"};

bool is_named(std::string_view path, std::string_view name) { return source::file_name_of(path) == name; }

Manifest parse_manifest(const source::Tree& tree, const std::string& folder, std::string_view text) {
  try {
    Json content = base::parse_json(text, base::RepeatedNames::last_wins);
    if (!content.is_object()) throw base::JsonError("it holds no object");
    return {folder, std::move(content), tree.contains(path_below(folder, "binding.gyp"))};
  } catch (const base::JsonError& error) {
    throw Inconclusive(Reason::no_supported_skill, "{} is not a manifest ({}); mend it and commit.",
                       path_below(folder, k_manifest), error.what());
  }
}

// Folders without one are left out.
std::vector<Manifest> read_manifests(const source::Tree& tree, const std::vector<std::string>& folders) {
  std::vector<std::string> paths;
  paths.reserve(folders.size());
  for (const std::string& folder : folders) paths.push_back(path_below(folder, k_manifest));
  const Files files = tree.read_all(paths);
  std::vector<Manifest> manifests;
  for (const std::string& folder : folders) {
    const auto file = files.find(path_below(folder, k_manifest));
    if (file != files.end()) manifests.push_back(parse_manifest(tree, folder, file->second));
  }
  return manifests;
}

std::optional<std::string> find_lockfile(const source::Tree& tree, const Manager& manager) {
  const auto found = std::ranges::find_if(manager.lockfiles, [&](const auto& name) { return tree.contains(name); });
  return found == manager.lockfiles.end() ? std::nullopt : std::optional(*found);
}

const Manager& choose_manager(const source::Tree& tree, const Manifest& root) {
  const std::string pin = base::string_member(root.content, "packageManager").value_or("");
  const std::string_view pinned = base::trim(base::cut(pin, "@").first);
  std::vector<const Manager*> locked;
  for (const Manager& manager : skill().managers) {
    if (find_lockfile(tree, manager)) locked.push_back(&manager);
  }
  if (const auto chosen = std::ranges::find(locked, pinned, &Manager::name); chosen != locked.end()) return **chosen;

  const bool has_foreign_lockfile =
      std::ranges::any_of(k_foreign_lockfiles, [&](auto name) { return tree.contains(name); });
  const bool pins_foreign = !pinned.empty() && std::ranges::count(skill().managers, pinned, &Manager::name) == 0;
  if (pins_foreign || (locked.empty() && has_foreign_lockfile)) {
    throw Inconclusive(Reason::unsupported_package_manager, "The project uses {}, and only npm and pnpm are supported.",
                       pins_foreign ? pinned : "Yarn or Bun");
  }
  if (locked.empty()) {
    throw Inconclusive(
        Reason::lockfile_missing,
        "The commit has no package-lock.json or pnpm-lock.yaml; run `npm install` and commit the lockfile.");
  }
  if (!pinned.empty()) {
    throw Inconclusive(Reason::lockfile_mismatch,
                       "package.json pins {}, but the only lockfile is {}'s; commit the one that fits.", pinned,
                       locked.front()->name);
  }
  if (locked.size() > 1) {
    throw Inconclusive(Reason::lockfile_mismatch,
                       "The commit has lockfiles of both npm and pnpm; remove one, or pin a manager with "
                       "\"packageManager\" in package.json.");
  }
  return *locked.front();
}

// In one go, since each reading starts git.
Files read_declaring_files(const source::Tree& tree) {
  std::vector<std::string> paths{k_manifest};
  paths.insert(paths.end(), k_node_pin_files.begin(), k_node_pin_files.end());
  for (const Manager& manager : skill().managers) {
    if (const auto lockfile = find_lockfile(tree, manager)) paths.push_back(*lockfile);
  }
  std::vector<std::string> settings_paths;
  for (const auto& [path, entry] : tree.entries()) {
    if (is_named(path, k_npmrc) || is_named(path, k_pnpm_workspace)) settings_paths.push_back(path);
  }
  paths.insert(paths.end(), settings_paths.begin(), settings_paths.end());
  Files files = tree.read_all(paths);
  // A link that leads out of the commit could come to mean anything, and so counts as empty.
  for (const std::string& path : settings_paths) files.try_emplace(path);
  return files;
}

void note_dropped(const std::vector<std::string>& names, const std::string& path, Declarations& declared) {
  // The root's come first: a finding names only so many.
  auto& dropped = declared.dropped_settings;
  auto place = path.contains('/') ? dropped.end() : dropped.begin();
  for (const std::string& name : names)
    place = std::next(dropped.insert(place, fmt::format("{} in {}", name, path_below(declared.folder, path))));
}

void read_settings(const Files& files, Declarations& declared) {
  const bool is_pnpm = declared.manager->name == "pnpm";
  for (const auto& [path, text] : files) {
    if (is_named(path, k_npmrc)) {
      declared.settings_files[path] = allowed_npmrc(text);
      note_dropped(dropped_from_npmrc(text), path, declared);
    }
    if (!is_named(path, k_pnpm_workspace)) continue;
    try {
      declared.settings_files[path] = allowed_pnpm_workspace(text);
      note_dropped(dropped_settings(base::parse_yaml(text)), path, declared);
    } catch (const base::JsonError& error) {
      if (is_pnpm && path == k_pnpm_workspace) {
        throw Inconclusive(Reason::no_supported_skill, "{} is not YAML ({}); mend it and commit.", path, error.what());
      }
      declared.settings_files[path] = "";
    }
  }
  const auto text_of = [&](const char* path) { return files.contains(path) ? declared.settings_files.at(path) : ""; };
  declared.settings = npmrc_settings(text_of(k_npmrc));
  if (!is_pnpm) return;
  note_dropped(dropped_settings(base::member(declared.root.content, "pnpm")), k_manifest, declared);
  declared.settings.update(allowed_settings(base::member(declared.root.content, "pnpm")));
  declared.settings.update(allowed_settings(base::parse_yaml(text_of(k_pnpm_workspace))));
}

void read_other_manifests(const source::Tree& tree, Declarations& declared) {
  const Json& listed =
      declared.manager->name == "pnpm" ? declared.settings : base::member(declared.root.content, "workspaces");
  const auto workspaces =
      find_workspaces(tree, base::strings_in(listed.is_array() ? listed : base::member(listed, "packages")));
  declared.workspaces = dependencies_first(read_manifests(tree, workspaces));

  if (!workspaces.empty() || !declared.lockfile.linked_folders().empty()) declared.folder_links = package_links(tree);
  std::vector<std::string> linked;
  for (std::string folder : declared.lockfile.linked_folders()) {
    for (const auto& [link, target] : declared.folder_links) {
      if (source::is_within(folder, link)) folder = path_below(target, source::relative_to(folder, link));
    }
    if (!folder.empty() && !base::contains(workspaces, folder) && !base::contains(linked, folder))
      linked.push_back(folder);
  }
  declared.linked = read_manifests(tree, linked);
}

[[noreturn]] void throw_unreadable_lockfile(const Manager& manager, const std::string& path,
                                            const base::JsonError& error) {
  throw Inconclusive(Reason::damaged_lockfile, "{} cannot be read ({}); write it again with `{} install`.", path,
                     error.what(), manager.name);
}

void read_workspace_lockfiles(const source::Tree& tree, Declarations& declared) {
  if (declared.manager->name != "pnpm" || base::member(declared.settings, "sharedWorkspaceLockfile") != false) return;
  std::vector<std::string> paths;
  paths.reserve(declared.workspaces.size());
  for (const Manifest& workspace : declared.workspaces)
    paths.push_back(path_below(workspace.folder, declared.lockfile_path));
  declared.workspace_lockfiles = tree.read_all(paths);
  for (const auto& [path, text] : declared.workspace_lockfiles) {
    try {
      declared.lockfile.add_pnpm(source::folder_of(path), text);
    } catch (const base::JsonError& error) {
      throw_unreadable_lockfile(*declared.manager, path, error);
    }
  }
}

}  // namespace

std::vector<const Manifest*> Declarations::manifests() const {
  std::vector<const Manifest*> all{&root};
  for (const auto* group : {&workspaces, &linked}) {
    for (const Manifest& manifest : *group) all.push_back(&manifest);
  }
  return all;
}

// A root that only tests may well have workspaces that it does not mean to build.
std::span<const Manifest> Declarations::packages_that_build() const {
  return root.script("build") || root.script("test") ? std::span(&root, 1) : workspaces;
}

std::span<const Manifest> Declarations::packages_that_test() const {
  return root.script("test") ? std::span(&root, 1) : workspaces;
}

Lockfile read_lockfile(const Manager& manager, const std::string& path, std::string_view text) {
  try {
    return manager.name == "npm" ? Lockfile::read_npm(text) : Lockfile::read_pnpm(text);
  } catch (const base::JsonError& error) {
    throw_unreadable_lockfile(manager, path, error);
  }
}

Declarations read_declarations(const source::Tree& tree) {
  Files files = read_declaring_files(tree);
  if (!files.contains(k_manifest)) {
    throw Inconclusive(Reason::no_supported_skill, "package.json is a link that leads to no file of the commit.");
  }
  Manifest root = parse_manifest(tree, "", files.at(k_manifest));
  const Manager& manager = choose_manager(tree, root);
  const std::string path = find_lockfile(tree, manager).value();
  Lockfile lockfile = read_lockfile(manager, path, files[path]);
  Declarations declared{.folder = tree.folder(),
                        .root = std::move(root),
                        .manager = &manager,
                        .lockfile_path = path,
                        .lockfile_text = std::move(files[path]),
                        .lockfile = std::move(lockfile)};
  read_settings(files, declared);
  read_other_manifests(tree, declared);
  read_workspace_lockfiles(tree, declared);
  for (const char* name : k_node_pin_files) {
    const std::string_view pin = files.contains(name) ? base::trim(base::without_bom(files.at(name))) : "";
    if (!declared.node_pin && !pin.empty()) declared.node_pin = {name, std::string(pin)};
  }
  return declared;
}

}  // namespace proofgate::ecosystems::javascript
