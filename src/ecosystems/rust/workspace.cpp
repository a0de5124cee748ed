#include "ecosystems/rust/workspace.hpp"

#include "base/glob.hpp"
#include "base/text.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/rust/toml.hpp"
#include "ecosystems/tree_paths.hpp"

namespace proofgate::ecosystems::rust {
namespace {

using evidence::Reason;

class WorkspaceWalk {
 public:
  explicit WorkspaceWalk(const std::map<std::string, std::string>& texts) : texts_(texts) {}

  Workspace from(const std::string& folder) {
    for (const std::string& above : folders_up_from(folder)) read_settings_in(above);
    found_.root = root_of(folder);
    const Json& root = manifest(found_.root);
    add_package(found_.root);
    add_package(folder);
    for (const std::string& pattern : base::strings_in(value_at(root, {"workspace", "members"}))) add_members(pattern);
    add_patches(root, found_.root);
    for (const TomlFile& file : found_.settings) add_patches(file.content, folder_of(folder_of(file.path)));
    while (!unread_.empty()) add_dependencies_of(unread_.extract(unread_.begin()).value());
    return std::move(found_);
  }

 private:
  Json parse(const std::string& path) {
    try {
      return read_toml(texts_.at(path), path);
    } catch (const base::UsageError& mistake) {
      if (!found_.refusal) found_.refusal = evidence::Inconclusive(Reason::no_supported_skill, "{}", mistake.what());
      return Json::object();
    }
  }

  bool has_manifest(const std::string& folder) const { return texts_.contains(path_below(folder, k_manifest_name)); }

  const Json& manifest(const std::string& folder) {
    const auto [entry, is_new] = parsed_.try_emplace(folder);
    if (is_new && has_manifest(folder)) entry->second = parse(path_below(folder, k_manifest_name));
    return entry->second;
  }

  // Cargo and rustup both prefer the name without an extension.
  std::optional<std::string> first_of(const std::string& path) const {
    if (texts_.contains(path)) return path;
    return texts_.contains(path + ".toml") ? std::optional(path + ".toml") : std::nullopt;
  }

  void read_settings_in(const std::string& folder) {
    if (const auto path = first_of(path_below(folder, ".cargo/config")))
      found_.settings.push_back({*path, parse(*path)});
    const auto path = first_of(path_below(folder, "rust-toolchain"));
    if (!path || found_.toolchain_file) return;
    const auto lines = base::lines(base::without_bom(texts_.at(*path)));
    const bool is_legacy = lines.size() == 1 && !lines[0].contains('=') && !path->ends_with(".toml");
    found_.toolchain_file = {*path, is_legacy ? Json{{"toolchain", {{"channel", lines[0]}}}} : parse(*path)};
  }

  bool excludes(const std::string& root, const std::string& folder) {
    const auto lists_it = [&](const char* key) {
      return std::ranges::any_of(base::strings_in(value_at(manifest(root), {"workspace", key})),
                                 [&](const auto& entry) {
                                   const auto listed = folder_from(root, entry);
                                   return listed && source::is_within(folder, *listed);
                                 });
    };
    return lists_it("exclude") && !lists_it("members");
  }

  std::string root_of(const std::string& folder) {
    if (const auto named = base::string_member(base::member(manifest(folder), "package"), "workspace"))
      return folder_from(folder, *named).value_or(folder);
    for (const std::string& above : folders_up_from(folder)) {
      if (manifest(above).contains("workspace") && (above == folder || !excludes(above, folder))) return above;
    }
    return folder;
  }

  // Cargo itself says which manifest is missing.
  void add_package(const std::string& folder) {
    if (!has_manifest(folder) || !seen_.insert(folder).second) return;
    unread_.insert(folder);
    const std::string root = root_of(folder);
    if (root == found_.root) found_.members.insert(folder);
    for (const std::string& each : {folder, root}) {
      if (has_manifest(each)) found_.manifests[each] = manifest(each);
    }
  }

  void add_members(const std::string& pattern) {
    const base::Glob glob(folder_from(found_.root, pattern).value_or(found_.root));
    for (const auto& [path, text] : texts_) {
      const std::string folder = folder_of(path);
      if (file_name_of(path) == k_manifest_name && glob.matches(folder) && !excludes(found_.root, folder))
        add_package(folder);
    }
  }

  void add_dependency(const std::string& name, const Json& dependency, const std::string& folder) {
    if (auto registry = base::string_member(dependency, "registry"); registry && !dependency.contains("path"))
      found_.registries.insert(std::move(*registry));
    if (auto address = base::string_member(dependency, "git")) {
      for (const char* kind : {"rev", "tag", "branch"}) {
        if (const auto ref = base::string_member(dependency, kind)) *address += fmt::format("?{}={}", kind, *ref);
      }
      found_.git_dependencies[*address] = name;
    }
    const auto path = base::string_member(dependency, "path");
    if (!path) return;
    if (const auto there = folder_from(folder, *path)) return add_package(*there);
    if (found_.refusal) return;
    found_.refusal = evidence::Inconclusive(
        Reason::non_registry_dependency,
        "The dependency {} is at {}, outside the commit. Commit it, or take it from a registry.", name, *path);
  }

  void add_patches(const Json& document, const std::string& folder) {
    std::vector<const Json*> tables{&base::member(document, "replace")};
    for (const auto& [registry, table] : base::members(base::member(document, "patch"))) tables.push_back(&table);
    for (const Json* table : tables) {
      for (const auto& [name, dependency] : base::members(*table)) add_dependency(name, dependency, folder);
    }
  }

  void add_dependencies_of(const std::string& folder) {
    static const RE2 kind(R"((?:(dev|build)[-_])?dependencies)");
    const std::string root = root_of(folder);
    std::vector<const Json*> tables{&manifest(folder)};
    for (const auto& [platform, table] : base::members(base::member(manifest(folder), "target")))
      tables.push_back(&table);
    for (const Json* table : tables) {
      for (const auto& [key, dependencies] : base::members(*table)) {
        std::string use;
        if (!RE2::FullMatch(key, kind, &use) || (use == "dev" && root != found_.root)) continue;
        for (const auto& [name, own] : base::members(dependencies)) {
          const bool inherits = base::member(own, "workspace") == true;
          add_dependency(name, inherits ? value_at(manifest(root), {"workspace", "dependencies", name}) : own,
                         inherits ? root : folder);
        }
      }
    }
  }

  const std::map<std::string, std::string>& texts_;
  std::map<std::string, Json> parsed_;
  std::set<std::string> seen_;
  std::set<std::string> unread_;
  Workspace found_;
};

}  // namespace

const Json& Workspace::setting(std::initializer_list<std::string_view> keys) const {
  static const Json unset;
  for (const TomlFile& file : settings) {
    if (const Json& value = value_at(file.content, keys); !value.is_null()) return value;
  }
  return unset;
}

bool Workspace::is_vendored() const {
  const Json& name = setting({"source", "crates-io", "replace-with"});
  return name.is_string() && (setting({"source", name.get<std::string>(), "directory"}).is_string() ||
                              setting({"source", name.get<std::string>(), "local-registry"}).is_string());
}

std::string Workspace::target_folder() const {
  for (const TomlFile& file : settings) {
    if (const auto named = base::string_member(base::member(file.content, "build"), "target-dir"))
      return folder_from(folder_of(folder_of(file.path)), *named).value_or("target");
  }
  return path_below(root, "target");
}

WorkspaceReader::WorkspaceReader(const source::Tree& top, std::map<std::string, std::string> replaced)
    : texts_(std::move(replaced)) {
  static const RE2 wanted(R"((?:^|/)(?:Cargo\.toml|(?:\.cargo/config|rust-toolchain)(?:\.toml)?)$)", RE2::Latin1);
  std::vector<std::string> paths;
  for (const auto& [path, entry] : top.entries()) {
    if (entry.size <= base::k_mib && RE2::PartialMatch(path, wanted)) paths.push_back(path);
  }
  texts_.merge(top.read_all(paths));
}

Workspace WorkspaceReader::read(const std::string& folder) const {
  Workspace workspace = WorkspaceWalk(texts_).from(folder);
  if (!workspace.manifests.contains(folder) && !workspace.refusal) {
    workspace.refusal = evidence::Inconclusive(
        Reason::no_supported_skill, "{} is larger than 1 MiB, or a link to no file of the commit.", k_manifest_name);
  }
  return workspace;
}

std::vector<Found> discover_workspaces(const source::Tree& tree) {
  const auto folders = folders_with(tree, {k_manifest_name});
  if (folders.empty()) return {};
  const WorkspaceReader reader(tree.top());
  std::vector<Found> found;
  std::set<std::string> members;
  for (const std::string& folder : folders) {
    const std::string from_top = path_below(tree.folder(), folder);
    if (members.contains(from_top)) continue;
    Found& project = found.emplace_back(Found{skill().file.skill.name, folder});
    for (const std::string& member : reader.read(from_top).members) {
      if (member == from_top || !source::is_within(member, tree.folder())) continue;
      members.insert(member);
      project.parts.push_back(source::relative_to(member, tree.folder()));
    }
  }
  return found;
}

}  // namespace proofgate::ecosystems::rust
