#include "ecosystems/python/suite.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "config/toml_document.hpp"
#include "ecosystems/python/manifests/dependency_sets.hpp"
#include "ecosystems/python/skill.hpp"
#include "ecosystems/test_suite.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::python {
namespace {

using Hashes = std::map<std::string, std::string>;

// A package's own pytest11 entry points are plugins that pytest loads.
const std::vector<std::string>& test_settings_in_toml() {
  static const std::vector<std::string> keys{"tool.pytest", "tool.coverage", "project.entry-points.pytest11",
                                             "tool.poetry.plugins.pytest11"};
  return keys;
}

bool is_test_section(std::string_view name) {
  return name == "pytest" || name == "tool:pytest" || name.starts_with("coverage:");
}

bool is_toml(const std::string& path) { return path.ends_with(".toml"); }

// From paths to texts.
Hashes read_settings_files(const source::Tree& tree) {
  std::vector<std::string> paths;
  for (const auto& [path, entry] : tree.entries()) {
    const std::string_view name = file_name_of(path);
    if (name == "pyproject.toml" || name == "setup.cfg" || name == "tox.ini") paths.push_back(path);
  }
  Hashes texts = tree.read_all(paths);
  for (auto& [path, text] : texts) text = plain_text(text);
  return texts;
}

// From their names to hashes.
Hashes test_settings_of(const std::string& path, const std::string& text) {
  Hashes parts;
  const Json document = is_toml(path) ? toml_or_null(text) : read_ini(text);
  if (document.is_null()) return {{"unreadable", base::sha256_hex(text)}};
  const auto add = [&](const std::string& name, const Json& value) {
    if (!value.is_null()) parts[name] = base::sha256_hex(base::dump_json(value));
  };
  for (const std::string& key : test_settings_in_toml()) add(key, value_at(document, key));
  for (const auto& [name, section] : base::members(document)) {
    if (!is_toml(path) && is_test_section(name)) add(name, section);
  }
  return parts;
}

// Those for tests, or the others.
std::string ini_sections(std::string_view text, bool for_tests) {
  std::string kept;
  bool is_for_tests = false;
  for (const std::string_view line : base::split(text, '\n')) {
    if (line.starts_with('[')) is_for_tests = is_test_section(base::cut(line.substr(1), "]").first);
    if (is_for_tests == for_tests) kept.append(line).push_back('\n');
  }
  return kept;
}

Hashes runner_versions(const source::Tree& tree) try {
  Manifests manifests(tree);
  Requirements requirements;
  if (manifests.lock()) {
    for (const LockedPackage& package : manifests.lock()->packages) requirements.push_back(package.pin);
  } else {
    requirements = manifests.package(manifests.folder()).dependencies;
    for (const DependencySet& set : find_dependency_sets(manifests)) {
      append(requirements, set.list.requirements);
      append(requirements, set.list.constraints);
    }
  }
  // One that nothing names is supplied, so naming it may change it too.
  std::map<std::string, std::set<std::string>> versions{{"pytest", {}}};
  for (const Requirement& each : requirements) {
    if (each.name == "pytest" || each.name.starts_with("pytest-"))
      versions[each.name].insert(each.specifiers + each.folder.value_or("") + each.address);
  }
  Hashes runners;
  for (auto& [name, texts] : versions) {
    texts.erase("");
    runners[name] = fmt::format("{}", fmt::join(texts, " "));
  }
  return runners;
} catch (const evidence::Inconclusive&) {
  return {};
}

}  // namespace

evidence::TestSuite read_python_test_suite(const source::Tree& tree, const Commands& commands) {
  evidence::TestSuite suite = find_test_suite(tree, commands, skill());
  for (const auto& [path, text] : read_settings_files(tree)) {
    for (const auto& [name, hash] : test_settings_of(path, text))
      suite.configuration[fmt::format("{}#{}", path, name)] = hash;
  }
  suite.runners = runner_versions(tree);
  return suite;
}

void add_settings_to_graft(const source::Tree& tree, const source::Tree& other, TestGraft& graft) {
  Hashes others = read_settings_files(other);
  for (const auto& [path, text] : read_settings_files(tree)) {
    const std::string wanted = std::exchange(others[path], "");
    const std::string from_top = path_below(tree.folder(), path);
    const Hashes own_parts = test_settings_of(path, text);
    const Hashes wanted_parts = test_settings_of(path, wanted);
    if (own_parts == wanted_parts || graft.taken.contains(from_top) || graft.removed.contains(from_top)) continue;
    if (own_parts.contains("unreadable") || wanted_parts.contains("unreadable")) {
      (other.contains(path) ? graft.taken : graft.removed).insert(from_top);
    } else {
      graft.manifests[from_top] = is_toml(path) ? config::with_toml_values_of(text, wanted, test_settings_in_toml())
                                                : ini_sections(text, false) + ini_sections(wanted, true);
    }
  }
  for (const auto& [path, text] : others) {
    if (!test_settings_of(path, text).empty()) graft.taken.insert(path_below(tree.folder(), path));
  }
}

}  // namespace proofgate::ecosystems::python
