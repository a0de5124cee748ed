#include "ecosystems/go/suite.hpp"

#include <fmt/ranges.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "ecosystems/go/skill.hpp"
#include "ecosystems/go/source_file.hpp"
#include "ecosystems/test_suite.hpp"
#include "ecosystems/tree_files.hpp"

namespace proofgate::ecosystems::go {
namespace {

// With each import as a part of its own, so that a new test may bring one along.
evidence::TestOutline go_outline(std::string_view code) {
  const FileHead head = read_file_head(code);
  std::string text = fmt::format("{}\n", head.preamble);
  for (const FileHead::Import& import : head.imports) text += fmt::format("import {} {}\n", import.name, import.path);
  return outline_of(text.append(head.rest), skill());
}

bool is_test_module(const std::string& module) {
  static const RE2 pattern(base::strings_in(skill().json.at("testModules")).front());
  return RE2::PartialMatch(module, pattern);
}

std::string objects_in(const source::Tree& tree, const std::string& folder) {
  std::string objects;
  for (const std::string& path : tree.paths_in(folder)) objects += tree.entries().at(path).object;
  return objects;
}

void add_test_modules(const source::Tree& tree, const Workspace& workspace, const ModFile& module,
                      evidence::TestSuite& suite) {
  for (const auto& [name, version] : module.requirements) {
    if (!is_test_module(name)) continue;
    std::string source = objects_in(tree, path_below("vendor", name));
    for (const ModFile* file : {&module, workspace.work_file ? &*workspace.work_file : &module}) {
      for (auto [each, end] = file->replacements.equal_range(name); each != end; ++each) source += each->second;
    }
    for (const auto* modules : {&workspace.main_modules, &workspace.replacing_modules}) {
      for (const auto& [folder, local] : *modules) source += local.module == name ? objects_in(tree.top(), folder) : "";
    }
    suite.runners[name] += fmt::format("{} {} ", version, source.empty() ? "" : base::sha256_hex(source));
  }
}

}  // namespace

evidence::TestSuite read_go_test_suite(const source::Tree& tree, const Commands& commands) {
  evidence::TestSuite suite = find_test_suite(tree, commands, skill());
  if (!commands.test) suite.scripts.clear();
  const auto is_vendored = [](const auto& file) { return file.first.starts_with("vendor/"); };
  std::erase_if(suite.tests, is_vendored);
  std::erase_if(suite.scripts, is_vendored);

  Paths code;
  for (const auto& [path, file] : suite.tests) {
    if (path.ends_with(".go")) code.insert(path);
  }
  read_each(tree, code,
            [&](const std::string& path, const std::string& text) { suite.tests[path].outline = go_outline(text); });

  // `./...` ends where another module starts, unless the workspace uses that one.
  const Workspace workspace = read_workspace(tree);
  for (const auto& [path, entry] : tree.entries()) {
    const std::string folder = folder_of(path);
    if (file_name_of(path) != "go.mod" || folder.empty() || suite.tests.contains(path) || path.starts_with("vendor/"))
      continue;
    suite.packages.insert(folder);
    suite.configuration[path + "#module"] =
        base::sha256_hex(workspace.main_modules.contains(path_below(tree.folder(), folder)) ? "used" : "apart");
  }
  for (const auto& [folder, module] : workspace.main_modules) {
    add_test_modules(tree, workspace, module, suite);
    if (module.ignores.empty() || !source::is_within(folder, tree.folder())) continue;
    suite.configuration[source::relative_to(path_below(folder, "go.mod#ignore"), tree.folder())] =
        base::sha256_hex(fmt::format("{}", fmt::join(module.ignores, "\n")));
  }
  return suite;
}

std::set<std::string> modules_hiding_tests(const source::Tree& tree, const Workspace& workspace,
                                           const source::Tree& other) {
  const auto is_test = [](const std::string& path) { return path.ends_with("_test.go"); };
  std::set<std::string> hiding;
  for (const auto& [path, entry] : tree.entries()) {
    if (file_name_of(path) == "go.mod" && !other.contains(path) &&
        !workspace.manifests.contains(path_below(tree.folder(), path)) &&
        std::ranges::any_of(other.paths_in(folder_of(path)), is_test))
      hiding.insert(path);
  }
  return hiding;
}

}  // namespace proofgate::ecosystems::go
