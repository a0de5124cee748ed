#include "ecosystems/rust/publishing.hpp"

#include "base/glob.hpp"
#include "base/text.hpp"
#include "ecosystems/rust/operator_settings.hpp"
#include "ecosystems/rust/toml.hpp"
#include "ecosystems/rust/workspace.hpp"
#include "shell/effects.hpp"

namespace proofgate::ecosystems::rust {
namespace {

// Null for one that Cargo cannot read either.
Json toml_on_disk(const fs::path& file) {
  try {
    return read_toml_file(file);
  } catch (const base::Error&) {
    return {};
  }
}

std::vector<fs::path> disk_folders_up_from(const fs::path& folder) {
  std::vector<fs::path> folders{(folder / "").lexically_normal().parent_path()};
  while (folders.back().has_relative_path()) folders.push_back(folders.back().parent_path());
  return folders;
}

// The nearest folder whose manifest has that table.
std::optional<fs::path> folder_with_table(const fs::path& folder, const char* table) {
  for (const fs::path& each : disk_folders_up_from(folder)) {
    if (toml_on_disk(each / k_manifest_name).contains(table)) return each;
  }
  return std::nullopt;
}

Json package_key(const fs::path& folder, std::string_view key) {
  Json own = value_at(toml_on_disk(folder / k_manifest_name), {"package", key});
  const auto root = own.contains("workspace") ? folder_with_table(folder, "workspace") : std::nullopt;
  return root ? value_at(toml_on_disk(*root / k_manifest_name), {"workspace", "package", key}) : own;
}

std::vector<fs::path> folders_matching(const fs::path& root, const fs::path& pattern) {
  std::vector<fs::path> found{root};
  for (const fs::path& name : pattern.lexically_normal()) {
    if (name.empty() || name == ".") continue;
    const base::Glob glob(name.native());
    for (const fs::path& folder : std::exchange(found, {})) {
      std::ranges::copy_if(base::list_folder(folder), std::back_inserter(found),
                           [&](const fs::path& each) { return glob.matches(each.filename().native()); });
    }
  }
  return found;
}

// A selection that names no member may stand for any.
std::vector<std::string> selected_crate_folders(const shell::PackageSelection& selection) {
  const auto root = folder_with_table(selection.folder, "workspace");
  const auto nearest = folder_with_table(selection.folder, "package");
  if (nearest && (!root || (selection.names.empty() && !selection.all && base::lies_within(*nearest, *root))))
    return {*nearest};
  if (!root) return {};
  auto patterns = base::strings_in(value_at(toml_on_disk(*root / k_manifest_name), {"workspace", "members"}));
  patterns.emplace_back(".");
  std::set<std::string> all;
  std::set<std::string> named;
  for (const std::string& pattern : patterns) {
    for (const fs::path& member : folders_matching(*root, pattern)) {
      const Json name = package_key(member, "name");
      if (name.is_string() && package_key(member, "publish") != false) all.insert(member);
      if (name.is_string() && base::contains(selection.names, name.get<std::string>())) named.insert(member);
    }
  }
  const auto& chosen = !selection.all && !named.empty() && named.size() == selection.names.size() ? named : all;
  return {chosen.begin(), chosen.end()};
}

std::vector<std::string> alias_words(const std::string& folder, const std::string& name) {
  std::vector<fs::path> folders = disk_folders_up_from(folder);
  for (fs::path& each : folders) each /= ".cargo";
  folders.push_back(cargo_home(base::current_environment()));
  for (const fs::path& each : folders) {
    for (const char* file : {"config", "config.toml"}) {
      const Json alias = value_at(toml_on_disk(each / file), {"alias", name});
      if (alias.is_array()) return base::strings_in(alias);
      if (!alias.is_string()) continue;
      std::vector<std::string> words;
      for (const std::string_view word : base::split(alias.get_ref<const std::string&>(), ' ')) {
        if (!word.empty()) words.emplace_back(word);
      }
      return words;
    }
  }
  return {};
}

// Git takes a pattern with a slash from the repository's top, and Cargo from the package's folder.
std::vector<std::string> patterns_from_top(const Json& patterns, const std::string& folder) {
  std::vector<std::string> moved = base::strings_in(patterns);
  for (std::string& pattern : moved) {
    const std::size_t start = pattern.starts_with('!') ? 1 : 0;
    if (!folder.empty() && pattern.substr(0, pattern.size() - 1).contains('/'))
      pattern.insert(start, pattern[start] == '/' ? folder : folder + "/");
  }
  return moved;
}

}  // namespace

void read_cargo_tasks(shell::Surroundings& surroundings) {
  surroundings.cargo_alias = alias_words;
  surroundings.crate_folders = selected_crate_folders;
}

std::vector<std::string> names_of_crate(const fs::path& folder) {
  const Json name = package_key(folder, "name");
  if (!name.is_string()) return {};
  const Json written = package_key(folder, "version");
  const std::string version = written.is_string() ? written.get<std::string>() : "0.0.0";
  return {name.get<std::string>(), version, "v" + version, fmt::format("{}@{}", name.get<std::string>(), version)};
}

std::vector<std::string> crate_untracked_files(const source::WorkingTree& tree, const fs::path& folder) {
  const std::string from_top =
      source::read_folder(weakly_canonical(folder).lexically_relative(weakly_canonical(tree.top())).native())
          .value_or("");
  std::vector<std::string> never = patterns_from_top(Json::array({"/target", k_lockfile_name}), from_top);
  const auto never_and = [&](const char* key) {
    std::vector<std::string> patterns = patterns_from_top(package_key(folder, key), from_top);
    patterns.insert(patterns.end(), never.begin(), never.end());
    return patterns;
  };
  if (package_key(folder, "include").empty()) return tree.untracked_files(folder, never_and("exclude"), ".gitignore");
  // A list to include takes no notice of .gitignore.
  std::vector<std::string> packed = tree.untracked_files(folder, never);
  const auto listed = tree.untracked_files(folder, never_and("include"));
  const std::set<std::string> left_out(listed.begin(), listed.end());
  std::erase_if(packed, [&](const std::string& file) { return left_out.contains(file); });
  return packed;
}

}  // namespace proofgate::ecosystems::rust
