#include "ecosystems/go/workspace.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "ecosystems/tree_paths.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::go {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

constexpr std::uint64_t k_max_mod_file_bytes = 4 * base::k_mib;

// Adds the file and its checksums to the manifests.
std::optional<ModFile> load_mod_file(const source::Tree& top, const std::string& folder, std::string_view name,
                                     Workspace& workspace) {
  const std::string path = path_below(folder, name);
  if (!top.contains(path) || top.entries().at(path).size > k_max_mod_file_bytes) return std::nullopt;
  auto texts = top.read_all(std::array{path, path_below(folder, name == "go.mod" ? "go.sum" : "go.work.sum")});
  if (!texts.contains(path)) return std::nullopt;
  workspace.manifests.merge(texts);
  return read_mod_file(workspace.manifests.at(path));
}

void add_used_modules(const source::Tree& top, const ModFile& work_file, Workspace& workspace) {
  for (const std::string& path : work_file.uses) {
    const auto folder = folder_from(workspace.folder, path);
    if (auto module = folder ? load_mod_file(top, *folder, "go.mod", workspace) : std::nullopt) {
      workspace.main_modules.emplace(*folder, std::move(*module));
    } else {
      workspace.missing_folders.push_back(path);
    }
  }
}

void add_replacing_modules(const source::Tree& top, const std::string& from, const ModFile& file,
                           Workspace& workspace) {
  for (const auto& [name, target] : file.replacements) {
    if (!is_folder_path(target)) continue;
    const auto folder = folder_from(from, target);
    if (auto module = folder ? load_mod_file(top, *folder, "go.mod", workspace) : std::nullopt) {
      // It is imported by the name that it replaces.
      module->module = name;
      if (!workspace.main_modules.contains(*folder)) workspace.replacing_modules.emplace(*folder, std::move(*module));
    } else if (!workspace.work_file && file.requirements.contains(name)) {
      workspace.missing_folders.push_back(target);
    }
  }
}

// A go.mod with no code is how some sites and grammars name their version.
bool has_go_code(const source::Tree& tree, const std::string& folder) {
  return std::ranges::any_of(tree.paths_in(folder), [](const std::string& path) { return path.ends_with(".go"); });
}

}  // namespace

std::map<std::string, std::string> Workspace::outside_requirements() const {
  std::map<std::string, std::string> required;
  for (const auto* modules : {&main_modules, &replacing_modules}) {
    for (const auto& [path, module] : *modules) required.insert(module.requirements.begin(), module.requirements.end());
  }
  for (const auto* modules : {&main_modules, &replacing_modules}) {
    for (const auto& [path, module] : *modules) required.erase(module.module);
  }
  return required;
}

std::string Workspace::package_patterns() const {
  static const RE2 plain(R"([\w./@+-]*)");
  std::vector<std::string> patterns;
  for (const auto& [path, module] : main_modules) {
    const fs::path relative = fs::path("/" + path).lexically_relative("/" + folder);
    const std::string pattern = (relative == "." || *relative.begin() == ".." ? relative : "." / relative) / "...";
    patterns.push_back(RE2::FullMatch(pattern, plain)
                           ? pattern
                           : fmt::format("'{}'", fmt::join(base::split(pattern, '\''), R"('\'')")));
  }
  return fmt::format("{}", fmt::join(patterns, " "));
}

Workspace read_workspace(const source::Tree& tree) {
  const source::Tree& top = tree.top();
  Workspace workspace{.folder = tree.folder()};
  workspace.work_file = load_mod_file(top, tree.folder(), "go.work", workspace);
  if (workspace.work_file) add_used_modules(top, *workspace.work_file, workspace);
  // A go.work must not take the module beside it out of the run.
  if (tree.contains("go.mod") && !workspace.main_modules.contains(tree.folder())) {
    workspace = {.folder = tree.folder()};
    if (auto module = load_mod_file(top, tree.folder(), "go.mod", workspace))
      workspace.main_modules.emplace(tree.folder(), std::move(*module));
  }
  if (workspace.work_file) add_replacing_modules(top, tree.folder(), *workspace.work_file, workspace);
  for (const auto& [folder, module] : workspace.main_modules) add_replacing_modules(top, folder, module, workspace);
  const auto vendored = tree.read("vendor/modules.txt");
  workspace.is_vendored = vendored && vendored->starts_with("## workspace") == workspace.work_file.has_value();
  return workspace;
}

void require_loadable(const Workspace& workspace) {
  for (const auto& [path, text] : workspace.manifests) {
    if (base::without_bom(text).size() == text.size()) continue;
    throw Inconclusive(Reason::damaged_lockfile,
                       "{} starts with a byte order mark, which Go cannot read. Save it as UTF-8 without one.", path);
  }
  if (!workspace.missing_folders.empty()) {
    throw Inconclusive(Reason::non_registry_dependency,
                       "A `use` or `replace` line names the folder {}, and the commit has no go.mod there. Commit that "
                       "module, or remove the line.",
                       workspace.missing_folders.front());
  }
  if (workspace.main_modules.empty()) {
    throw Inconclusive(Reason::no_supported_skill,
                       "No Go module can be read: go.work must `use` one, and a go.mod must be a file of at most {}.",
                       base::format_bytes(k_max_mod_file_bytes));
  }
  const auto is_checksums = [](const auto& file) { return file.first.ends_with(".sum"); };
  if (!workspace.is_vendored && !workspace.work_file && !workspace.outside_requirements().empty() &&
      std::ranges::none_of(workspace.manifests, is_checksums)) {
    throw Inconclusive(Reason::lockfile_missing,
                       "go.mod requires other modules, and Go builds none without a go.sum. Run `go mod tidy`, and "
                       "commit go.sum.");
  }
}

std::vector<Found> discover_projects(const source::Tree& tree) {
  std::vector<Found> found;
  std::set<std::string> used;
  for (const std::string& folder : folders_with(tree, {"go.work", "go.mod"})) {
    if (used.contains(folder) || !has_go_code(tree, folder)) continue;
    Found& project = found.emplace_back(Found{.kind = "go", .folder = folder});
    if (!tree.contains(path_below(folder, "go.work"))) continue;
    for (const auto& [path, module] : read_workspace(tree.below(folder)).main_modules) {
      if (!source::is_within(path, tree.folder())) continue;
      std::string part = source::relative_to(path, tree.folder());
      if (part != folder && used.insert(part).second) project.parts.push_back(std::move(part));
    }
  }
  return found;
}

}  // namespace proofgate::ecosystems::go
