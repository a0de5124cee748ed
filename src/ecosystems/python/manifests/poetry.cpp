#include "ecosystems/python/manifests/poetry.hpp"

#include "base/text.hpp"
#include "ecosystems/python/manifests/git_source.hpp"
#include "ecosystems/python/manifests/versions.hpp"

namespace proofgate::ecosystems::python {
namespace {

Requirement read_table_entry(const std::string& name, const Json& entry, const Origin& origin) {
  const auto text = [&](const char* key) { return base::string_member(entry, key).value_or(""); };
  Requirement requirement{
      .name = normalized_name(name),
      .specifiers = standard_specifiers(entry.is_string() ? entry.get<std::string>() : text("version")),
      .marker = text("markers"),
      .file = origin.file};
  for (const std::string& extra : base::strings_in(base::member(entry, "extras")))
    requirement.extras.insert(normalized_name(extra));
  requirement.add_marker(python_marker(text("python")));
  if (!text("platform").empty()) requirement.add_marker(fmt::format("sys_platform == '{}'", text("platform")));
  if (!text("sys_platform").empty()) requirement.add_marker("sys_platform " + text("sys_platform"));
  read_source_table(entry, origin, requirement);
  return requirement;
}

Requirements read_dependency_table(const Json& table, const Origin& origin, bool wants_optional = false) {
  Requirements requirements;
  for (const auto& [name, value] : base::members(table)) {
    for (const Json& entry : value.is_array() ? value : Json::array({value})) {
      if (name != "python" && (base::member(entry, "optional") == true) == wants_optional)
        requirements.push_back(read_table_entry(name, entry, origin));
    }
  }
  return requirements;
}

}  // namespace

void read_source_table(const Json& table, const Origin& origin, Requirement& requirement) {
  if (const auto path = base::string_member(table, "path")) requirement.set_path(*path, origin);
  for (const char* key : {"git", "url", "file"}) {
    if (const auto address = base::string_member(table, key)) requirement.address = *address;
  }
  if (table.contains("git")) requirement.address = git_address(requirement.address, table);
}

bool read_poetry_tables(Package& package) {
  const Json& poetry = value_at(package.pyproject, "tool.poetry");
  const Json& dependencies = base::member(poetry, "dependencies");
  const Origin origin = package.origin();
  if (package.name.empty()) package.name = normalized_name(base::string_member(poetry, "name").value_or(""));
  if (const auto python = base::string_member(dependencies, "python")) package.requires_python = *python;
  append(package.dependencies, read_dependency_table(dependencies, origin));
  const Requirements optional = read_dependency_table(dependencies, origin, true);
  for (const auto& [extra, names] : base::members(base::member(poetry, "extras"))) {
    const Requirements named = read_requirements(names, origin);
    std::ranges::copy_if(optional, std::back_inserter(package.extras[normalized_name(extra)]),
                         [&](const Requirement& each) { return names_package(named, each.name); });
  }
  if (const Json& table = base::member(poetry, "dev-dependencies"); !table.empty())
    append(package.groups["dev"], read_dependency_table(table, origin));
  for (const auto& [name, group] : base::members(base::member(poetry, "group")))
    append(package.groups[normalized_name(name)], read_dependency_table(base::member(group, "dependencies"), origin));
  return !dependencies.is_null() || poetry.contains("name");
}

void read_pipfile(const Json& pipfile, const Origin& origin, Package& package) {
  if (pipfile.empty()) return;
  append(package.groups["default"], read_dependency_table(base::member(pipfile, "packages"), origin));
  append(package.groups["dev"], read_dependency_table(base::member(pipfile, "dev-packages"), origin));
  if (const auto python = base::string_member(base::member(pipfile, "requires"), "python_version"))
    package.requires_python = *python + ".*";
}

}  // namespace proofgate::ecosystems::python
