#include "ecosystems/python/test_command.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "shell/word.hpp"

namespace proofgate::ecosystems::python {
namespace {

using source::path_below;
using Paths = std::vector<std::string>;

constexpr std::uint64_t k_max_read_test_bytes = 2 * base::k_mib;
constexpr const char* k_pytest = "python -m pytest";

std::string shell_word(const std::string& text) { return shell::quoted(shell::Words{{text}}); }

// From the folder, and with pytest's own exceptions.
Paths test_files_in(const source::Tree& tree, const std::string& folder) {
  static const RE2 named(R"((?:^|/)(?:test(?:s?|_[^/]*|[A-Z]\w*)|[^/]+_tests?|conftest)\.py$)", RE2::Latin1);
  static const RE2 passed_over(R"((?:^|/)(?:\.[^/]+|node_modules|venv|site-packages|build|dist)/)", RE2::Latin1);
  Paths paths;
  for (const std::string& path : tree.paths_in(folder)) {
    if (!path.ends_with(".py")) continue;
    std::string inner = source::relative_to(path, folder);
    if (RE2::PartialMatch(inner, named) && !RE2::PartialMatch(inner, passed_over)) paths.push_back(std::move(inner));
  }
  return paths;
}

bool has_pytest_settings(Manifests& manifests) {
  const auto has = [&](const char* name) {
    return manifests.files().tree().contains(path_below(manifests.folder(), name));
  };
  return std::ranges::any_of(std::array{"pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml"}, has) ||
         !value_at(manifests.package(manifests.folder()).pyproject, "tool.pytest").is_null() ||
         manifests.text("setup.cfg").contains("[tool:pytest]") || manifests.text("tox.ini").contains("[pytest]");
}

bool manifests_match(Manifests& manifests, const RE2& pattern) {
  Paths paths;
  for (const char* name : {"pyproject.toml", "setup.py", "setup.cfg", "tox.ini", "hatch.toml", "pytest.ini", "Pipfile"})
    paths.push_back(path_below(manifests.folder(), name));
  for (const auto& [purpose, path] : manifests.requirements_files()) paths.push_back(path);
  return std::ranges::any_of(
      paths, [&](const std::string& path) { return RE2::PartialMatch(manifests.files().text(path), pattern); });
}

struct TestCode {
  // Those that define a test, or were too many to read.
  Paths files;
  bool is_pytest_style = false;
  std::set<std::string> imports;
};

TestCode read_test_code(Manifests& manifests) {
  static const RE2 defines_tests(R"(\bdef test|TestCase|\bload_tests\b)", RE2::Latin1);
  static const RE2 pytest_style(
      R"((?m)^(?:(?:async )?def test|class Test\w*(?:\((?:object)?\))?:|(?:import|from) pytest))", RE2::Latin1);
  static const RE2 next_import(R"(\n(?:import|from) (\w+))", RE2::Latin1);
  const source::Tree& tree = manifests.files().tree();
  const Paths named = test_files_in(tree, manifests.folder());
  Paths to_read;
  std::uint64_t bytes = 0;
  for (const std::string& inner : named) {
    std::string path = path_below(manifests.folder(), inner);
    bytes += tree.entries().at(path).size;
    if (bytes <= k_max_read_test_bytes) to_read.push_back(std::move(path));
  }
  manifests.files().load(to_read);
  TestCode code;
  for (std::size_t at = 0; at < named.size(); ++at) {
    const std::string text = "\n" + (at < to_read.size() ? manifests.text(named[at]) : "");
    const bool is_conftest = named[at].ends_with("conftest.py");
    if (!is_conftest && (at >= to_read.size() || RE2::PartialMatch(text, defines_tests)))
      code.files.push_back(named[at]);
    code.is_pytest_style = code.is_pytest_style || is_conftest || RE2::PartialMatch(text, pytest_style);
    re2::StringPiece rest(text);
    for (std::string module; RE2::FindAndConsume(&rest, next_import, &module);)
      code.imports.insert(normalized_name(module));
  }
  return code;
}

// Nothing when its discovery would miss a file.
std::optional<std::string> unittest_command(const Paths& files, const source::Tree& tree, const std::string& folder) {
  const auto finds_all_from = [&](const std::string& start) {
    return std::ranges::all_of(files, [&](const std::string& file) {
      if (!source::is_within(file, start) || !source::file_name_of(file).starts_with("test")) return false;
      for (std::string place = source::folder_of(file); place != start; place = source::folder_of(place)) {
        if (!tree.contains(path_below(folder, place + "/__init__.py"))) return false;
      }
      return true;
    });
  };
  if (finds_all_from("")) return "python -m unittest";
  const std::string start(base::cut(files.front(), "/").first);
  if (!files.front().contains('/') || !finds_all_from(start)) return std::nullopt;
  return "python -m unittest discover -s " + shell_word(start);
}

// pytest finds test_*.py and *_test.py by itself, and must be told of others.
std::string pytest_command(const Paths& files) {
  static const RE2 collected(R"((?:^|/)(?:test_[^/]*|[^/]*_test)\.py$)", RE2::Latin1);
  std::string command = k_pytest;
  if (std::ranges::any_of(files, [](const std::string& file) { return RE2::PartialMatch(file, collected); }))
    return command;
  for (const std::string& file : files) command += " " + shell_word("./" + file);
  return command;
}

// Each member has its own settings, and their test modules often share names.
std::string workspace_command(const Paths& files, const Manifests& manifests) {
  Paths commands;
  Paths own = files;
  std::string ignored;
  for (const std::string& folder : std::views::reverse(std::span(manifests.folders()).subspan(1))) {
    const std::string member = source::relative_to(folder, manifests.folder());
    if (std::erase_if(own, [&](const std::string& file) { return source::is_within(file, member); }) == 0) continue;
    commands.insert(commands.begin(), fmt::format("(cd {} && {})", shell_word("./" + member), k_pytest));
    ignored += " " + shell_word("--ignore=" + member);
  }
  if (!own.empty()) commands.insert(commands.begin(), pytest_command(own) + ignored);
  if (commands.size() == 1) return commands.front();
  return fmt::format("status=0; {} || status=$?; exit $status", fmt::join(commands, " || status=$?; "));
}

}  // namespace

TestCommand find_test_command(Manifests& manifests) {
  static const RE2 names_pytest(R"((?i)\bpytest\b)", RE2::Latin1);
  static const RE2 names_pytest_django(R"((?i)\bpytest[-_]django\b)", RE2::Latin1);
  static const RE2 collects_others(R"(python_files|--doctest)", RE2::Latin1);
  const source::Tree& tree = manifests.files().tree();
  TestCode code = read_test_code(manifests);
  TestCommand command{.needs_pytest = true, .imports = std::move(code.imports)};
  const bool has_settings = has_pytest_settings(manifests);
  const bool is_django = manifests.text("manage.py").contains("django");
  if (has_settings && manifests_match(manifests, collects_others)) {
    command.text = k_pytest;
  } else if (code.files.empty()) {
    command.needs_pytest = false;
  } else if (is_django && !code.is_pytest_style && !manifests_match(manifests, names_pytest_django)) {
    command = {"python manage.py test", false, std::move(command.imports)};
  } else if (manifests.folders().size() > 1 && !has_settings) {
    command.text = workspace_command(code.files, manifests);
  } else if (const auto unittest = unittest_command(code.files, tree, manifests.folder());
             unittest && !has_settings && !code.is_pytest_style && !manifests_match(manifests, names_pytest)) {
    command = {unittest, false, std::move(command.imports)};
  } else {
    command.text = pytest_command(code.files);
  }
  return command;
}

}  // namespace proofgate::ecosystems::python
