#include "ecosystems/javascript/tests/suite.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/declarations.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"
#include "ecosystems/javascript/settings.hpp"
#include "ecosystems/javascript/skill.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"
#include "ecosystems/javascript/tests/layout.hpp"
#include "ecosystems/javascript/tests/outline.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using evidence::TestSuite;

void add_test_files(const source::Tree& tree, const Paths& tests, TestSuite& suite) {
  Paths outlined;
  for (const std::string& path : tests) {
    suite.tests[path].hash = tree.entries().at(path).object;
    if (conventions().code.occurs_in(path) || path.ends_with(".snap")) outlined.insert(path);
  }
  read_each(tree, outlined, [&](const std::string& path, std::string code) {
    evidence::TestOutline& outline = suite.tests[path].outline = outline_tests(std::move(code));
    // A fixture is input: it may well end its process, and what is added to it changes what a test sees.
    if (conventions().fixture.occurs_in(path) && outline.cases == 0) outline = {};
  });
}

void add_manifest_parts(const OwnPackage& package, TestSuite& suite) {
  for (const std::string& name : package.test_scripts) {
    suite.scripts[package.path() + "#" + name] = base::sha256_hex(package.manifest.script(name).value());
  }
  for (const std::string& name : conventions().manifest_members) {
    const Json& value = base::member(package.manifest.content, name);
    if (!value.is_null()) suite.configuration[package.path() + "#" + name] = base::sha256_hex(base::dump_json(value));
  }
  if (!package.manifest.folder.empty()) suite.packages.insert(package.manifest.folder);
}

// They have no effect in our sandbox, but they do on everyone else's `npm test`.
void add_manager_settings(const source::Tree& tree, const OwnPackages& packages, TestSuite& suite) {
  Paths files;
  for (const auto& [folder, package] : packages) {
    for (const char* name : {k_npmrc, k_pnpm_workspace, k_yarn_settings, k_berry_settings})
      files.insert(path_below(folder, name));
  }
  read_each(tree, files, [&](const std::string& path, const std::string& text) {
    std::string settings;
    for (const std::string_view line : base::lines(base::without_bom(text))) {
      if (conventions().manager_setting.occurs_in(line)) settings.append(line).append("\n");
    }
    if (!settings.empty()) suite.configuration[path + "#settings"] = base::sha256_hex(settings);
  });
}

std::vector<Package> locked_packages(const source::Tree& tree) {
  std::vector<Package> packages;
  for (const Manager& manager : skill().managers) {
    for (const std::string& path : manager.lockfiles) {
      try {
        const auto text = tree.read(path);
        if (!text || (manager.name == "yarn" && is_berry_lockfile(*text) != (manager.kind == ManagerKind::berry)))
          continue;
        std::ranges::copy(read_lockfile(manager, path, *text).packages(), std::back_inserter(packages));
      } catch (const evidence::Inconclusive&) {
        continue;
      }
    }
  }
  return packages;
}

// A TypeScript configuration's "paths" can send an import elsewhere.
std::set<std::pair<std::string, std::string>> redirected_imports(const source::Tree& tree) {
  static const RE2 next_list(R"re("([^"\s]+)"\s*:\s*(\[[^\[\]]*\]))re", RE2::Latin1);
  Paths files;
  for (const auto& [path, entry] : tree.entries()) {
    if (file_name_of(path).starts_with("tsconfig") && !conventions().fixture.occurs_in(path)) files.insert(path);
  }
  std::set<std::pair<std::string, std::string>> found;
  read_each(tree, files, [&](const std::string& /*path*/, const std::string& text) {
    std::string name;
    std::string targets;
    for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, next_list, &name, &targets);)
      found.emplace(name, targets);
  });
  return found;
}

// Beside its version, all else that decides which code answers to a runner's name.
void add_runners(const source::Tree& tree, const OwnPackages& packages, TestSuite& suite) {
  std::map<std::string, std::set<std::string>> origins;
  const auto note = [&](const std::string& name, const std::string& origin) {
    if (conventions().runner.is(name)) origins[name].insert(origin);
  };
  for (const Package& package : locked_packages(tree)) note(package.name, package.version);
  for (const auto& [folder, package] : packages) {
    const Json& manifest = package.manifest.content;
    note(package.manifest.name(), package.path());
    for (const auto& [program, file] : base::members(base::member(manifest, "bin"))) note(program, package.path());
    for (const char* kind : {"dependencies", "devDependencies", "optionalDependencies"}) {
      for (const auto& [name, range] : base::members(base::member(manifest, kind))) {
        const std::string wanted = base::dump_json(range);
        if (wanted.contains(':') && !wanted.contains("catalog:")) note(name, wanted);
      }
    }
  }
  for (const auto& [name, targets] : redirected_imports(tree)) note(name, targets);
  static const RE2 patch(R"((?:.*/)?(@?[^/@]+?)(?:(?:[+@]|-npm-)\d[^/]*)?\.patch)", RE2::Latin1);
  static const RE2 scope_separator(R"(\+|__|%2F)");
  for (const auto& [path, entry] : tree.entries()) {
    std::string name;
    if (!path.ends_with(".patch") || !RE2::FullMatch(path, patch, &name)) continue;
    RE2::Replace(&name, scope_separator, "/");
    note(name, entry.object);
  }
  for (const auto& [name, all] : origins) suite.runners[name] = fmt::format("{}", fmt::join(all, " "));
}

}  // namespace

TestSuite read_node_test_suite(const source::Tree& tree, const Commands& commands) {
  const TestLayout layout = find_test_layout(tree, commands);
  TestSuite suite;
  add_test_files(tree, layout.tests, suite);
  for (const std::string& path : layout.script_files) suite.scripts[path] = tree.entries().at(path).object;
  for (const std::string& path : layout.configuration) suite.configuration[path] = tree.entries().at(path).object;
  for (const auto& [path, count] : layout.tampering_code) suite.configuration[path + "#runner"] = std::to_string(count);
  for (const auto& [folder, package] : layout.packages) add_manifest_parts(package, suite);
  add_manager_settings(tree, layout.packages, suite);
  add_runners(tree, layout.packages, suite);
  return suite;
}

}  // namespace proofgate::ecosystems::javascript
