#include "ecosystems/javascript/tasks.hpp"

#include "base/files.hpp"
#include "base/json.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// Null for one that the package manager cannot read either.
Json manifest_on_disk(const fs::path& folder) {
  try {
    return base::parse_json(base::read_file_if_present(folder / "package.json").value_or("null"),
                            base::RepeatedNames::last_wins);
  } catch (const base::Error&) {
    return {};
  }
}

bool has_manifest_on_disk(const fs::path& folder) {
  std::error_code unreadable;
  return exists(folder / "package.json", unreadable);
}

fs::path package_around(const fs::path& folder) {
  for (fs::path each = (folder / "").lexically_normal().parent_path(); each.has_relative_path();
       each = each.parent_path()) {
    if (has_manifest_on_disk(each)) return each;
  }
  return folder;
}

void add_packages_below(const fs::path& folder, int levels, std::vector<std::string>& packages) {
  for (const fs::path& each : base::list_folder(folder)) {
    if (each.filename() == "node_modules" || each.filename().native().starts_with('.')) continue;
    if (has_manifest_on_disk(each)) packages.push_back(each);
    if (levels > 1) add_packages_below(each, levels - 1, packages);
  }
}

// A selector that names no single package may stand for any.
std::vector<std::string> selected_package_folders(const shell::PackageSelection& selection) {
  const fs::path root = package_around(selection.folder);
  if (selection.names.empty() && !selection.all) return {root};
  std::vector<std::string> all;
  add_packages_below(root, 2, all);
  for (const std::string& package : selection.names.size() == 1 ? all : std::vector<std::string>()) {
    const std::string& wanted = selection.names[0];
    if (base::string_member(manifest_on_disk(package), "name") == wanted ||
        fs::path(package) / "" == (root / wanted / "").lexically_normal())
      return {package};
  }
  return all;
}

// With those that the package manager runs before and after it.
std::vector<shell::TaskScript> scripts_of_task(const std::string& package, const std::string& task) {
  const Json manifest = manifest_on_disk(package);
  std::vector<shell::TaskScript> scripts;
  for (const std::string& name : {"pre" + task, task, "post" + task}) {
    if (auto line = base::string_member(base::member(manifest, "scripts"), name))
      scripts.push_back({package, std::move(*line), name == task});
  }
  return scripts;
}

}  // namespace

void read_package_scripts(shell::Surroundings& surroundings) {
  surroundings.package_folders = selected_package_folders;
  surroundings.task_scripts = scripts_of_task;
}

std::vector<std::string> names_of_package(const std::string& folder) {
  const Json manifest = manifest_on_disk(folder);
  if (manifest.is_null()) return {};
  const std::string name = base::string_member(manifest, "name").value_or("");
  const std::string version = base::string_member(manifest, "version").value_or("");
  std::vector<std::string> names{name, version, "v" + version, name + "@" + version};
  // Only a package with a scope can be anything else.
  if (!name.starts_with('@') || base::member(base::member(manifest, "publishConfig"), "access") == "public")
    names.emplace_back("public");
  return names;
}

}  // namespace proofgate::ecosystems::javascript
