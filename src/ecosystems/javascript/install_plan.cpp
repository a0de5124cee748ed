#include "ecosystems/javascript/install_plan.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "base/time.hpp"
#include "ecosystems/javascript/project_settings.hpp"
#include "ecosystems/javascript/script_variables.hpp"
#include "ecosystems/javascript/settings.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

std::vector<std::string> reserved_programs(const Toolchain& toolchain) {
  auto names = toolchain.program_names();
  names.emplace_back("sh");
  return names;
}

// The programs that the repository's own packages offer.
std::vector<std::string> own_program_files(const Declarations& declared) {
  std::vector<std::string> paths;
  for (const Manifest* manifest : declared.manifests()) {
    for (const std::string& file : manifest->program_files()) {
      // Like npm, this keeps the path within its package.
      const std::string inside = fs::path("/" + file).lexically_normal().relative_path();
      if (!inside.empty() && !inside.ends_with('/')) paths.push_back(path_below(manifest->folder, inside));
    }
  }
  return paths;
}

// A manager links a program only if its file exists, and pnpm reads the first line. The build may yet have to write it.
void add_program_stand_ins(const source::Tree& tree, const Declarations& declared, LayerRecipe& recipe) {
  if (declared.workspaces.empty() && declared.linked.empty()) return;
  const auto paths = own_program_files(declared);
  const auto committed = tree.read_all(paths);
  for (const std::string& path : paths) {
    if (is_settings_file(path, *declared.manager) || ("/" + path).contains("/node_modules/")) continue;
    const auto file = committed.find(path);
    const bool names_interpreter = file != committed.end() && file->second.starts_with("#!");
    recipe.files.try_emplace(
        path, fmt::format("{}\n", names_interpreter ? base::cut(file->second, "\n").first : "#!/usr/bin/env node"));
  }
}

void ask_for_git_tarballs(const Declarations& declared, Json& manifest) {
  // pnpm holds a manifest against its lockfile's copy, and takes the address from elsewhere.
  if (declared.has_lockfile && declared.is(ManagerKind::pnpm)) return;
  for (const auto& [name, wanted] : redirect_git_specs(manifest)) {
    // The manager can no longer tell.
    if (!declared.has_lockfile ||
        RE2::PartialMatch(declared.lockfile_text, RE2(RE2::QuoteMeta(wanted) + R"([",:])", RE2::Latin1)))
      continue;
    throw evidence::Inconclusive(
        evidence::Reason::lockfile_mismatch,
        "{} does not have {} as package.json asks for it; run `{} install` and commit the result.",
        declared.lockfile_path, name, declared.manager->name);
  }
}

void add_manifests(const Declarations& declared, LayerRecipe& recipe) {
  for (const Manifest* manifest : declared.manifests()) {
    recipe.project_folders.push_back(manifest->folder);
    Json kept = Json::object();
    for (const std::string& name : declared.manager->manifest_members) {
      if (manifest->content.contains(name)) kept[name] = manifest->content.at(name);
    }
    remove_runtime_dependencies(kept);
    ask_for_git_tarballs(declared, kept);
    if (manifest->content.contains("pnpm"))
      kept["pnpm"] = allowed_settings(manifest->content.at("pnpm"), skill().allowed_settings);
    // A folder that is copied keeps its own manifest, which becomes the installed one.
    const std::string path = path_below(manifest->folder, "package.json");
    if (manifest->folder.empty() || !recipe.files.contains(path)) recipe.files[path] = base::dump_json(kept, 1);
  }
}

// Yarn names a patch within a range, as in patch:NAME@VERSION#~/PATH, and has several ways to say where a path starts.
void add_named_patches(const source::Tree& tree, const Declarations& declared, std::vector<std::string>& paths) {
  static const RE2 next_file(R"([/#&]([^/#&"]+\.(?:patch|diff))\b)", RE2::Latin1);
  std::set<std::string, std::less<>> names;
  std::string name;
  for (const Manifest* manifest : declared.manifests()) {
    const std::string text = base::dump_json(manifest->content);
    for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, next_file, &name);) names.insert(name);
  }
  for (const auto& [path, entry] : tree.entries()) {
    if (names.contains(file_name_of(path))) paths.push_back(path);
  }
}

std::map<std::string, std::string> copied_files(const source::Tree& tree, const Declarations& declared) {
  std::vector<std::string> paths;
  for (const std::string& path : declared.lockfile.copied_paths()) {
    paths.push_back(path);
    std::ranges::copy_if(tree.paths_in(path), std::back_inserter(paths),
                         [](const std::string& file) { return !("/" + file).contains("/node_modules/"); });
  }
  for (const Json* holder : {&declared.settings, &declared.root.content}) {
    for (const auto& [package, patch] : base::members(base::member(*holder, "patchedDependencies"))) {
      if (patch.is_string()) paths.push_back(path_in_repository(patch.get<std::string>()));
    }
  }
  if (declared.is(ManagerKind::berry)) add_named_patches(tree, declared, paths);
  // `npm ci` compares its hash with the lockfile's, and never runs it.
  paths.insert(paths.end(), {".npm-extension.cjs", ".npm-extension.mjs"});
  return tree.read_all(paths);
}

std::vector<std::string> install_arguments(const Declarations& declared, const Toolchain& toolchain,
                                           const std::vector<std::string>& command) {
  const Manager& manager = *declared.manager;
  std::vector<std::string> arguments = manager.flags;
  arguments.insert(arguments.end(), command.begin(), command.end());
  if (declared.is(ManagerKind::berry))
    arguments.emplace_back(toolchain.manager_major() < 3 ? "--skip-builds" : "--mode=skip-build");
  for (const auto& [first_major, flags] : manager.install_flags_since) {
    if (toolchain.manager_major() >= first_major) arguments.insert(arguments.end(), flags.begin(), flags.end());
  }
  if (!declared.is(ManagerKind::npm) || declared.lockfile.format() != 1) return arguments;
  // npm 6, which wrote this format, installed no peers.
  arguments.emplace_back("--legacy-peer-deps");
  // `npm ci` refuses a local tarball in this format. Offline, `npm install` too can take only what the lockfile names.
  if (!declared.lockfile.copied_paths().empty()) std::ranges::replace(arguments, "ci", "install");
  return arguments;
}

// Hooks that a setting brings in from elsewhere, or turns off, cannot be given to pnpm as its authors have them.
bool has_other_hooks(const Declarations& declared) {
  static const RE2 setting(R"([Pp]npmfile|configDependencies)");
  return std::ranges::any_of(declared.dropped_settings,
                             [](const auto& name) { return RE2::PartialMatch(name, setting); });
}

// Fixtures may have a node_modules of their own. It stays, unless a script could take a program of ours from it.
bool could_shadow(std::string_view path, const source::TreeEntry& entry, const Declarations& declared,
                  const std::vector<std::string>& reserved) {
  const std::string padded = fmt::format("/{}/", path);
  const std::size_t first = padded.find("/node_modules/");
  if (first == std::string::npos) return false;
  const auto is_above = [&](const Manifest* manifest) {
    return fmt::format("/{}/", manifest->folder).starts_with(padded.substr(0, first + 1));
  };
  const auto is_program = [&](const std::string& name) { return padded.ends_with("/node_modules/.bin/" + name + "/"); };
  const bool leads_to_programs = padded.ends_with("/node_modules/") || padded.ends_with("/node_modules/.bin/");
  return std::ranges::any_of(declared.manifests(), is_above) || std::ranges::any_of(reserved, is_program) ||
         (entry.kind == source::EntryKind::link && leads_to_programs);
}

// JSON's booleans, texts and lists are TOML's too.
std::string bunfig_of(const Json& settings) {
  std::string text = "[install]\n";
  for (const auto& [name, value] : base::members(settings))
    text += fmt::format("{} = {}\n", name, base::dump_json(value));
  return text;
}

// What a project commits to do without an install. We make it anew from what the registry has.
bool is_berrys_output(std::string_view path) {
  static const RE2 output(R"((?s)\.pnp\.[^/]*|\.yarn(?:/(?:cache|unplugged|__virtual__|install-state\.gz)(?:/.*)?)?)",
                          RE2::Latin1);
  return RE2::FullMatch(path, output);
}

LayerRecipe recipe_without_lockfile(const source::Tree& tree, const Declarations& declared, const Toolchain& toolchain,
                                    const std::vector<std::string>& command) {
  LayerRecipe recipe{.folder = declared.folder,
                     .files = copied_files(tree, declared),
                     .lockfile_path = declared.lockfile_path,
                     .arguments = install_arguments(declared, toolchain, command),
                     .environment = manager_variables(declared),
                     .reserved_programs = reserved_programs(toolchain)};
  add_manifests(declared, recipe);
  for (const auto& [link, target] : declared.folder_links) {
    const auto is_behind_it = [&, &real = target](const std::string& folder) {
      return source::is_within(folder, real);
    };
    if (std::ranges::any_of(recipe.project_folders, is_behind_it)) recipe.links.emplace(link, target);
  }
  for (const auto& [path, text] : declared.settings_files) {
    if (!path.contains('/') || recipe.files.contains(path)) recipe.files[path] = text;
  }
  if (declared.is(ManagerKind::bun)) recipe.files[k_bunfig] = bunfig_of(declared.settings);
  add_program_stand_ins(tree, declared, recipe);
  return recipe;
}

}  // namespace

LayerRecipe resolving_recipe(const source::Tree& tree, const Declarations& declared, const Toolchain& toolchain,
                             std::chrono::sys_days day) {
  LayerRecipe recipe = recipe_without_lockfile(tree, declared, toolchain, declared.manager->resolve);
  recipe.resolved_as_of = base::cut(base::format_time(day), "T").first;
  return recipe;
}

LayerRecipe layer_recipe(const source::Tree& tree, const Declarations& declared, const Toolchain& toolchain) {
  LayerRecipe recipe = recipe_without_lockfile(tree, declared, toolchain, declared.manager->install);
  if (declared.manager->fetches_by_itself()) {
    recipe.files[declared.lockfile_path] = declared.lockfile.redirected();
    return recipe;
  }
  recipe.lists_downloads = !declared.has_lockfile;
  recipe.files[declared.lockfile_path] = declared.lockfile_text;
  for (const auto& [path, text] : declared.workspace_lockfiles) recipe.files[path] = text;
  if (declared.manager->name == "npm") {
    recipe.forgives_unlocked_optionals = toolchain.stands_in_for_npm_before_11();
  } else if (declared.has_lockfile && !has_other_hooks(declared)) {
    recipe.hook_files = tree.read_all(std::vector<std::string>{".pnpmfile.cjs", ".pnpmfile.mjs"});
    if (recipe.hook_files.empty()) declared.lockfile.require_catalogs(declared.settings);
  }
  return recipe;
}

CheckoutChanges checkout_changes(const source::Tree& tree, const Declarations& declared, const Toolchain& toolchain) {
  // Settings are replaced even where nothing was taken out: git attributes can make a checkout differ from what we
  // read.
  CheckoutChanges changes{.replaced = declared.settings_files};
  const auto reserved = reserved_programs(toolchain);
  for (const auto& [path, entry] : tree.entries()) {
    const bool shadows = path.contains("node_modules") && could_shadow(path, entry, declared, reserved);
    if (!shadows && !(declared.is(ManagerKind::berry) && is_berrys_output(path))) continue;
    changes.omitted.push_back(path);
    changes.replaced.erase(path);
  }
  // Berry finds what it installed by the lockfile that it installed from.
  if (declared.is(ManagerKind::berry) && declared.lockfile.redirected() != declared.lockfile_text)
    changes.replaced[declared.lockfile_path] = declared.lockfile.redirected();
  if (!declared.workspaces.empty() || !declared.linked.empty()) changes.made_executable = own_program_files(declared);
  return changes;
}

}  // namespace proofgate::ecosystems::javascript
