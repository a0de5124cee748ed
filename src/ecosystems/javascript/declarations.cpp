#include "ecosystems/javascript/declarations.hpp"

#include "base/text.hpp"
#include "ecosystems/javascript/manager_choice.hpp"
#include "ecosystems/javascript/project_settings.hpp"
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
constexpr const char* k_bun_pin_file = ".bun-version";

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

// In one go, since each reading starts git.
Files read_declaring_files(const source::Tree& tree) {
  std::vector<std::string> paths{k_manifest, k_bun_pin_file};
  paths.insert(paths.end(), k_node_pin_files.begin(), k_node_pin_files.end());
  for (const Manager& manager : skill().managers) {
    const auto lockfile = find_lockfile(tree, manager);
    if (lockfile && !base::contains(paths, *lockfile)) paths.push_back(*lockfile);
  }
  std::vector<std::string> settings_paths;
  for (const auto& [path, entry] : tree.entries()) {
    const auto reads_it = [&file = path](const Manager& manager) { return is_settings_file(file, manager); };
    if (std::ranges::any_of(skill().managers, reads_it)) settings_paths.push_back(path);
  }
  paths.insert(paths.end(), settings_paths.begin(), settings_paths.end());
  Files files = tree.read_all(paths);
  // A link that leads out of the commit could come to mean anything, and so counts as empty.
  for (const std::string& path : settings_paths) files.try_emplace(path);
  return files;
}

std::string_view text_of(const Files& files, const std::string& path) {
  const auto file = files.find(path);
  return file == files.end() ? "" : base::trim(base::without_bom(file->second));
}

void choose_release_line(const Files& files, Declarations& declared) {
  if (const std::string_view pin = text_of(files, k_bun_pin_file); declared.is(ManagerKind::bun) && !pin.empty())
    declared.manager_pin = pin;
  if (!declared.is(ManagerKind::yarn)) return;
  declared.manager_pin = yarn_version(declared.root, text_of(files, k_berry_settings));
  const bool is_berry = declared.manager_pin    ? !declared.manager_pin->starts_with("1.")
                        : declared.has_lockfile ? is_berry_lockfile(declared.lockfile_text)
                                                : files.contains(k_berry_settings);
  if (is_berry) declared.manager = &skill().manager(ManagerKind::berry);
  if (is_berry || !is_berry_lockfile(declared.lockfile_text)) return;
  throw Inconclusive(Reason::lockfile_mismatch,
                     "The project pins Yarn 1, but a later one wrote yarn.lock; pin that with \"packageManager\".");
}

std::vector<Manifest> read_workspaces(const source::Tree& tree, const Json& listed, bool may_nest) {
  auto workspaces = read_manifests(
      tree, find_workspaces(tree, base::strings_in(listed.is_array() ? listed : base::member(listed, "packages"))));
  for (std::size_t at = 0, count = may_nest ? workspaces.size() : 0; at < count; ++at) {
    const std::string outer = workspaces[at].folder;
    const Json inner = base::member(workspaces[at].content, "workspaces");
    if (inner.is_null()) continue;
    for (Manifest& nested : read_workspaces(tree.below(outer), inner, true)) {
      nested.folder = path_below(outer, nested.folder);
      if (std::ranges::count(workspaces, nested.folder, &Manifest::folder) == 0)
        workspaces.push_back(std::move(nested));
    }
  }
  return workspaces;
}

void find_local_dependencies(const source::Tree& tree, Declarations& declared) {
  std::set<std::string> seen;
  std::vector<Manifest> waiting = declared.workspaces;
  for (waiting.push_back(declared.root); !waiting.empty();) {
    for (Manifest& package : waiting) {
      // Nobody installs those of a package that is only depended on.
      if (seen.contains(package.folder)) package.content.erase("devDependencies");
      declared.lockfile.add_local_dependencies(package.folder, package.content, declared.has_lockfile);
    }
    std::vector<std::string> folders;
    for (const auto* paths : {&declared.lockfile.linked_folders(), &declared.lockfile.copied_paths()})
      std::ranges::copy_if(*paths, std::back_inserter(folders),
                           [&](const auto& path) { return seen.insert(path).second; });
    waiting = read_manifests(tree, folders);
  }
}

void read_linked_manifests(const source::Tree& tree, Declarations& declared) {
  std::vector<std::string> workspaces;
  std::ranges::transform(declared.workspaces, std::back_inserter(workspaces), &Manifest::folder);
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
  if (!declared.is(ManagerKind::pnpm) || base::member(declared.settings, "sharedWorkspaceLockfile") != false) return;
  std::vector<std::string> paths;
  paths.reserve(declared.workspaces.size());
  for (const Manifest& workspace : declared.workspaces)
    paths.push_back(path_below(workspace.folder, declared.lockfile_path));
  declared.workspace_lockfiles = tree.read_all(paths);
}

void add_workspace_lockfiles(Declarations& declared) {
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

bool Declarations::uses_plug_and_play() const {
  return is(ManagerKind::berry) && base::string_member(settings, "nodeLinker").value_or("pnp") == "pnp";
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
    constexpr std::array k_readers{Lockfile::read_npm, Lockfile::read_pnpm, Lockfile::read_yarn, Lockfile::read_berry,
                                   Lockfile::read_bun};
    return k_readers.at(std::to_underlying(manager.kind))(text);
  } catch (const base::JsonError& error) {
    throw_unreadable_lockfile(manager, path, error);
  }
}

void adopt_lockfiles(const source::Tree& tree, Files lockfiles, Declarations& declared) {
  declared.lockfile_text = std::move(lockfiles[declared.lockfile_path]);
  lockfiles.erase(declared.lockfile_path);
  declared.lockfile = read_lockfile(*declared.manager, declared.lockfile_path, declared.lockfile_text);
  declared.workspace_lockfiles = std::move(lockfiles);
  add_workspace_lockfiles(declared);
  read_linked_manifests(tree, declared);
}

Declarations read_declarations(const source::Tree& tree) {
  Files files = read_declaring_files(tree);
  if (!files.contains(k_manifest)) {
    throw Inconclusive(Reason::no_supported_skill, "package.json is a link that leads to no file of the commit.");
  }
  Manifest root = parse_manifest(tree, "", files.at(k_manifest));
  const Manager& manager = choose_manager(tree, root);
  const auto lockfile = find_lockfile(tree, manager);
  Declarations declared{
      .folder = tree.folder(),
      .root = std::move(root),
      .manager = &manager,
      .has_lockfile = lockfile.has_value(),
      .lockfile_path = lockfile.value_or(manager.kind == ManagerKind::npm ? "package-lock.json" : manager.lockfiles[0]),
      .lockfile_text = lockfile ? std::move(files[*lockfile]) : ""};
  choose_release_line(files, declared);
  declared.has_workspace_plugin = text_of(files, k_berry_settings).contains(k_workspace_plugin);
  if (lockfile) declared.lockfile = read_lockfile(*declared.manager, *lockfile, declared.lockfile_text);
  for (const char* name : k_node_pin_files) {
    if (const std::string_view pin = text_of(files, name); !declared.node_pin && !pin.empty())
      declared.node_pin = {name, std::string(pin)};
  }
  std::erase_if(files, [&](const auto& file) { return !is_settings_file(file.first, manager); });
  read_settings(files, declared);
  declared.workspaces = dependencies_first(read_workspaces(
      tree, declared.is(ManagerKind::pnpm) ? declared.settings : base::member(declared.root.content, "workspaces"),
      declared.is(ManagerKind::berry)));
  if (!lockfile || manager.fetches_by_itself()) find_local_dependencies(tree, declared);
  read_linked_manifests(tree, declared);
  if (lockfile) read_workspace_lockfiles(tree, declared);
  add_workspace_lockfiles(declared);
  for (const auto& [name, spec] : declared.lockfile.git_specs()) {
    // Berry checks the hash of an archive that it would make by running the package's own scripts.
    if (declared.is(ManagerKind::berry)) throw_outside_registry(name, spec.address);
    declared.git_packages.push_back(GitPackage::read(name, spec, tree));
  }
  return declared;
}

}  // namespace proofgate::ecosystems::javascript
