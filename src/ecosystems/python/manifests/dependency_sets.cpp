#include "ecosystems/python/manifests/dependency_sets.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::ecosystems::python {
namespace {

using Kind = DependencySet::Kind;

// As Hatch's and tox's environments name them.
void add_own_sets(const Package& package, const std::vector<std::string>& extras,
                  const std::vector<std::string>& groups, DependencySet& set) {
  Requirement own{.folder = package.folder};
  for (const std::string& extra : extras) own.extras.insert(normalized_name(extra));
  if (!extras.empty()) set.list.requirements.push_back(std::move(own));
  for (const std::string& name : groups) {
    if (const auto group = package.groups.find(normalized_name(name)); group != package.groups.end())
      append(set.list.requirements, group->second);
  }
}

void add_hatch_environments(const Json& environments, const Package& package, std::vector<DependencySet>& sets) {
  for (const auto& [name, own] : base::members(environments)) {
    Json environment = name.starts_with("hatch-") ? Json() : base::member(environments, "default");
    environment.merge_patch(own);
    DependencySet& set = sets.emplace_back(Kind::hatch, normalized_name(name));
    for (const char* key : {"dependencies", "extra-dependencies"})
      append(set.list.requirements, read_requirements(base::member(environment, key), package.origin()));
    add_own_sets(package, base::strings_in(base::member(environment, "features")),
                 base::strings_in(base::member(environment, "dependency-groups")), set);
  }
}

// Those that hold for every environment: with no factor before them, and no other section's values in them.
std::vector<std::string> tox_values(const Json& section, const char* key, char separator = '\n') {
  static const RE2 conditional(R"(^[\w{},.!\s-]+:\s|\{(?:\[|env:))");
  if (base::member(section, key).is_array()) return base::strings_in(section[key]);
  const std::string text = base::string_member(section, key).value_or("");
  std::vector<std::string> values;
  for (const std::string_view line : base::lines(text)) {
    if (RE2::PartialMatch(line, conditional)) continue;
    for (const std::string_view value : base::split(line, separator)) values.emplace_back(base::trim(value));
  }
  return values;
}

DependencySet tox_environment(Manifests& manifests) {
  const Package& package = manifests.package(manifests.folder());
  const Json in_toml = toml_or_null(manifests.text("tox.toml"));
  const Json in_ini =
      read_ini(manifests.text("tox.ini") + "\n" +
               base::string_member(value_at(package.pyproject, "tool.tox"), "legacy_tox_ini").value_or(""));
  Json section = base::member(in_ini, "testenv");
  if (section.is_null()) section = base::member(in_toml, "env_run_base");
  if (section.is_null()) section = value_at(package.pyproject, "tool.tox.env_run_base");
  std::string lines;
  for (const std::string& line : tox_values(section, "deps")) lines += line + "\n";
  DependencySet set{
      Kind::tox, "tox", "",
      read_requirement_list(lines, {source::path_below(package.folder, "tox.ini"), package.folder}, manifests.files())};
  add_own_sets(package, tox_values(section, "extras", ','), tox_values(section, "dependency_groups", ','), set);
  return set;
}

// Many projects name pytest and its plugins nowhere else.
DependencySet installed_beside_pytest(Manifests& manifests) {
  static const RE2 next_install(R"(\bpip3? install ([^\n&|;#]*\bpytest\b[^\n&|;#]*))", RE2::Latin1);
  static const RE2 next_word(R"((?:-[rcef]\s+\S+|["']?([^\s"']+)))", RE2::Latin1);
  static const RE2 plain(R"([A-Za-z][\w-]*(?:\[[\w,-]+\])?(?:[<>=~!]=?[\d.*]+,?)*)");
  DependencySet set{Kind::workflow, "workflow"};
  const std::string lines = testing_workflow_lines(manifests);
  std::string arguments;
  if (!RE2::PartialMatch(lines, next_install, &arguments)) return set;
  re2::StringPiece rest(arguments);
  for (std::string word; RE2::FindAndConsume(&rest, next_word, &word);) {
    if (RE2::FullMatch(word, plain)) set.list.requirements.push_back(read_requirement(word, {".github/workflows", ""}));
  }
  return set;
}

}  // namespace

std::vector<DependencySet> find_dependency_sets(Manifests& manifests) {
  std::vector<DependencySet> sets;
  for (const std::string& folder : manifests.folders()) {
    const Package& package = manifests.package(folder);
    for (const auto& [name, requirements] : package.extras) sets.push_back({Kind::extra, name, "", {requirements}});
    for (const auto& [name, requirements] : package.groups) sets.push_back({Kind::group, name, "", {requirements}});
  }
  for (const auto& [purpose, path] : manifests.requirements_files()) {
    TextFiles& files = manifests.files();
    sets.push_back(
        {Kind::file, purpose, path, read_requirement_list(files.text(path), {path, manifests.folder()}, files)});
  }
  const Package& project = manifests.package(manifests.folder());
  add_hatch_environments(value_at(project.pyproject, "tool.hatch.envs"), project, sets);
  add_hatch_environments(base::member(toml_or_null(manifests.text("hatch.toml")), "envs"), project, sets);
  sets.push_back(tox_environment(manifests));
  sets.push_back(installed_beside_pytest(manifests));
  std::erase_if(sets, [](const DependencySet& set) { return set.list.requirements.empty(); });
  std::ranges::stable_sort(sets, {}, &DependencySet::kind);
  return sets;
}

bool is_installed_by(std::string_view script, const DependencySet& set) {
  static const RE2 extras(R"((?:--extras?[= ]|-E )["']?([\w,.-]+)|\.["']?\[([\w,. -]+)\])", RE2::Latin1);
  static const RE2 groups(R"((?:--group|--with|-G)[= ]["']?([\w,.-]+)())", RE2::Latin1);
  static const RE2 files(R"((?:-r|--requirement[= ])\s*(?:\./)?([\w./-]+)())", RE2::Latin1);
  if (set.kind > Kind::file) return false;
  if (set.kind == Kind::extra && script.contains("--all-extras")) return true;
  const RE2& option = *std::array{&extras, &groups, &files}.at(static_cast<std::size_t>(set.kind));
  re2::StringPiece rest(script.data(), script.size());
  for (std::string value, in_brackets; RE2::FindAndConsume(&rest, option, &value, &in_brackets);) {
    value += in_brackets;
    for (const std::string_view name : base::split(value, ',')) {
      if (set.kind == Kind::file ? name == set.path : normalized_name(base::trim(name)) == set.name) return true;
    }
  }
  return false;
}

std::string testing_workflow_lines(Manifests& manifests) {
  static const RE2 runs_tests(R"(\b(?:pytest|unittest|make test|manage\.py test))", RE2::Latin1);
  static const RE2 installs(R"(^[^#]*\b(?:pip3?|uv|poetry|pdm) )", RE2::Latin1);
  std::string lines;
  for (const std::string& path : manifests.workflows()) {
    const std::string& text = manifests.files().text(path);
    if (!RE2::PartialMatch(text, runs_tests)) continue;
    for (const std::string_view line : base::lines(text)) {
      if (RE2::PartialMatch(line, installs)) lines.append(line).push_back('\n');
    }
  }
  return lines;
}

}  // namespace proofgate::ecosystems::python
