#include "ecosystems/python/manifests/package.hpp"

#include <deque>

#include "base/glob.hpp"
#include "base/text.hpp"
#include "ecosystems/python/manifests/poetry.hpp"
#include "ecosystems/python/skill.hpp"

namespace proofgate::ecosystems::python {
namespace {

void add_group(const Json& groups, const std::string& name, const Origin& origin, std::set<std::string>& included,
               Requirements& into) {
  if (!included.insert(name).second) return;
  for (const auto& [written_name, items] : base::members(groups)) {
    if (normalized_name(written_name) != name) continue;
    append(into, read_requirements(items, origin));
    for (const Json& item : items) {
      if (const auto inner = base::string_member(item, "include-group"))
        add_group(groups, normalized_name(*inner), origin, included, into);
    }
  }
}

void read_standard_tables(Package& package) {
  const Json& document = package.pyproject;
  const Origin origin = package.origin();
  package.dependencies = read_requirements(value_at(document, "project.dependencies"), origin);
  for (const auto& [name, list] : base::members(value_at(document, "project.optional-dependencies")))
    package.extras[normalized_name(name)] = read_requirements(list, origin);
  for (const char* key : {"dependency-groups", "tool.pdm.dev-dependencies"}) {
    const Json& groups = value_at(document, key);
    for (const auto& [name, list] : base::members(groups)) {
      std::set<std::string> included;
      add_group(groups, normalized_name(name), origin, included, package.groups[normalized_name(name)]);
    }
  }
  for (const char* key : {"tool.uv.dev-dependencies", "tool.rye.dev-dependencies"}) {
    if (const Json& list = value_at(document, key); !list.empty())
      append(package.groups["dev"], read_requirements(list, origin));
  }
}

// Where it names an index, the operator's stands in.
void apply_uv_sources(Package& package) {
  for (const auto& [name, source] : base::members(value_at(package.pyproject, "tool.uv.sources"))) {
    const auto redirect = [&](Requirements& requirements) {
      for (Requirement& requirement : requirements) {
        if (requirement.name == normalized_name(name)) read_source_table(source, package.origin(), requirement);
      }
    };
    redirect(package.dependencies);
    for (RequirementSets* sets : {&package.extras, &package.groups}) {
      for (auto& [set_name, requirements] : *sets) redirect(requirements);
    }
  }
}

bool has_module_of_its_name(const Package& package, const source::Tree& tree) {
  std::string module = package.name;
  std::ranges::replace(module, '-', '_');
  return std::ranges::any_of(std::array{module, "src/" + module}, [&](const std::string& place) {
    const std::string path = source::path_below(package.folder, place);
    return tree.contains(path + ".py") || !tree.paths_in(path).empty();
  });
}

// As uv has it, a project is a package when it says how it is built.
bool is_a_package(const Package& package, bool has_setup, const source::Tree& tree) {
  const auto has = [&](const char* key) { return !value_at(package.pyproject, key).is_null(); };
  if (value_at(package.pyproject, "tool.poetry.package-mode") == false) return false;
  if (const Json& said = value_at(package.pyproject, "tool.uv.package"); said.is_boolean()) return said.get<bool>();
  if (package.build.backend.starts_with("poetry"))
    return has("tool.poetry.packages") || has_module_of_its_name(package, tree);
  if (has("build-system") && (has("project") || has("tool.flit.metadata"))) return true;
  return has_setup || (has("project") && (has("tool.setuptools") || has("project.scripts")));
}

}  // namespace

BuildSystem read_build_system(const Json& pyproject, const Origin& origin) {
  const Json& table = base::member(pyproject, "build-system");
  const auto backend = base::string_member(table, "build-backend");
  BuildSystem build{read_requirements(base::member(table, "requires"), origin),
                    backend.value_or("setuptools.build_meta:__legacy__"),
                    base::strings_in(base::member(table, "backend-path"))};
  if (!backend) build.requirements.push_back({.name = "setuptools"});
  // The backend would ask for these, at the cost of starting it once more.
  for (const auto& [name, need] : base::members(skill().json.at("backendNeeds"))) {
    if (names_package(build.requirements, name)) build.requirements.push_back({.name = need.get<std::string>()});
  }
  return build;
}

void Package::take_metadata(const std::vector<std::string>& requires_dist) {
  static const RE2 extra_clause(R"((?:\s+and\s+)?\bextra\s*==\s*['"]([^'"]+)['"](?:\s+and\s+)?)");
  dependencies.clear();
  extras.clear();
  for (const std::string& text : requires_dist) {
    Requirement requirement = read_requirement(text, {"The metadata of " + source::folder_text(folder), folder});
    std::string extra;
    if (RE2::PartialMatch(requirement.marker, extra_clause, &extra))
      RE2::Replace(&requirement.marker, extra_clause, "");
    (extra.empty() ? dependencies : extras[normalized_name(extra)]).push_back(std::move(requirement));
  }
  has_dynamic_dependencies = false;
}

Package read_package(const std::string& folder, TextFiles& files) {
  static const RE2 setup_call(R"(\b(?:setuptools|distutils|skbuild)\b)", RE2::Latin1);
  static const RE2 setup_metadata(R"((?ms)^\[metadata\].*^name\s*=)", RE2::Latin1);
  static const RE2 setup_python(R"(python[_-]requires\s*=\s*['"]?([<>=!~][^'"\n]*))", RE2::Latin1);
  const auto text = [&](const char* name) -> const std::string& {
    return files.text(source::path_below(folder, name));
  };
  Package package{.folder = folder};
  package.pyproject = read_toml(text("pyproject.toml"), package.origin().file);
  const Json& project = base::member(package.pyproject, "project");
  package.name = normalized_name(base::string_member(project, "name").value_or(""));
  package.requires_python = base::string_member(project, "requires-python").value_or("");
  package.build = read_build_system(package.pyproject, package.origin());
  read_standard_tables(package);
  apply_uv_sources(package);
  const bool is_poetry = read_poetry_tables(package);
  const std::string pipfile = source::path_below(folder, "Pipfile");
  read_pipfile(read_toml(files.text(pipfile), pipfile), {pipfile, folder}, package);

  const bool has_setup =
      RE2::PartialMatch(text("setup.py"), setup_call) || RE2::PartialMatch(text("setup.cfg"), setup_metadata);
  if (package.requires_python.empty())
    RE2::PartialMatch(text("setup.cfg") + text("setup.py"), setup_python, &package.requires_python);
  package.is_installed = is_a_package(package, has_setup, files.tree());
  const auto dynamic = base::strings_in(base::member(project, "dynamic"));
  package.has_dynamic_dependencies =
      !is_poetry &&
      (project.is_null() ? package.is_installed
                         : base::contains(dynamic, "dependencies") || base::contains(dynamic, "optional-dependencies"));
  return package;
}

std::vector<std::string> workspace_members(const Json& pyproject, const std::string& folder, const source::Tree& tree) {
  const auto globs_of = [&](const char* key) {
    std::deque<base::Glob> globs;
    for (const std::string& pattern : base::strings_in(value_at(pyproject, key)))
      globs.emplace_back(source::read_folder(pattern).value_or(""));
    return globs;
  };
  const auto members = globs_of("tool.uv.workspace.members");
  const auto excluded = globs_of("tool.uv.workspace.exclude");
  std::vector<std::string> folders;
  if (members.empty()) return folders;
  for (const std::string& path : tree.paths_in(folder)) {
    if (source::file_name_of(path) != "pyproject.toml" || source::folder_of(path) == folder) continue;
    const auto matches = [inner = source::relative_to(source::folder_of(path), folder)](const base::Glob& glob) {
      return glob.matches(inner);
    };
    if (std::ranges::any_of(members, matches) && std::ranges::none_of(excluded, matches))
      folders.push_back(source::folder_of(path));
  }
  return folders;
}

}  // namespace proofgate::ecosystems::python
