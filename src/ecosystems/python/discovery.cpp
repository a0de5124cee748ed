#include "ecosystems/python/discovery.hpp"

#include "base/text.hpp"
#include "ecosystems/python/manifests/manifests.hpp"
#include "ecosystems/python/skill.hpp"

namespace proofgate::ecosystems::python {
namespace {

// Each with a pattern that its content must have, since many such files only configure a tool.
const std::map<std::string, RE2>& manifest_patterns() {
  static const auto patterns = [] {
    std::map<std::string, RE2> all;
    for (const auto& [name, pattern] :
         {std::pair{"pyproject.toml",
                    R"((?m)^\s*\[+\s*(?:project|build-system|dependency-groups|tool\.(?:poetry|pytest|uv))\b)"},
          {"setup.py", R"((?m)\b(?:setuptools|distutils|skbuild)\b|^setup\()"},
          {"setup.cfg", R"(\[(?:metadata|tool:pytest)\])"},
          {"Pipfile", ""},
          {"pytest.ini", ""},
          {"tox.ini", R"(\[(?:testenv|pytest))"}})
      all.try_emplace(name, pattern, RE2::Latin1);
    return all;
  }();
  return patterns;
}

// A list of requirements is as often for the docs or for one script.
bool has_python_tests(const source::Tree& tree, const std::string& folder) {
  return std::ranges::any_of(tree.paths_in(folder), [&](const std::string& path) {
    return path.ends_with(".py") && RE2::PartialMatch(source::relative_to(path, folder), skill().test);
  });
}

// Of manifests and requirements files, however those are spelt.
std::vector<std::string> names_to_look_for(const source::Tree& tree) {
  std::set<std::string> names;
  for (const auto& [name, pattern] : manifest_patterns()) names.insert(name);
  for (const auto& [path, entry] : tree.entries()) {
    if (path.ends_with(".txt") && purpose_of_requirements_file(file_name_of(path))) names.emplace(file_name_of(path));
  }
  return {names.begin(), names.end()};
}

}  // namespace

std::vector<Found> discover_projects(const source::Tree& tree) {
  const std::vector<std::string> names = names_to_look_for(tree);
  std::vector<std::string> folders = folders_with(tree, names);
  if (!base::contains(folders, "") && !tree.paths_in("requirements").empty()) folders.insert(folders.begin(), "");
  std::vector<std::string> paths;
  for (const std::string& folder : folders) {
    for (const auto& [name, pattern] : manifest_patterns()) {
      const auto entry = tree.entries().find(path_below(folder, name));
      if (entry != tree.entries().end() && entry->second.size <= base::k_mib) paths.push_back(entry->first);
    }
  }
  TextFiles files(tree);
  files.load(paths);

  std::vector<Found> found;
  for (const std::string& folder : folders) {
    const auto shows_project = [&](const std::string& name) {
      const std::string path = path_below(folder, name);
      if (!tree.contains(path)) return false;
      const auto pattern = manifest_patterns().find(name);
      if (pattern == manifest_patterns().end()) return has_python_tests(tree, folder);
      return tree.entries().at(path).size > base::k_mib || RE2::PartialMatch(files.text(path), pattern->second);
    };
    const bool has_list_folder = folder.empty() && !tree.paths_in("requirements").empty() && has_python_tests(tree, "");
    const bool is_member =
        std::ranges::any_of(found, [&](const Found& outer) { return base::contains(outer.parts, folder); });
    if (is_member || (!has_list_folder && std::ranges::none_of(names, shows_project))) continue;
    const std::string pyproject = path_below(folder, "pyproject.toml");
    const bool has_workspace = base::contains(paths, pyproject) && files.text(pyproject).contains("workspace");
    found.push_back(
        {.kind = skill().file.skill.name,
         .folder = folder,
         .parts = workspace_members(has_workspace ? toml_or_null(files.text(pyproject)) : Json(), folder, tree)});
  }
  return found;
}

}  // namespace proofgate::ecosystems::python
