#include "ecosystems/rust/tests/suite.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/rust/tests/outline.hpp"
#include "ecosystems/rust/toml.hpp"
#include "ecosystems/test_suite.hpp"
#include "ecosystems/tree_files.hpp"
#include "ecosystems/tree_paths.hpp"

namespace proofgate::ecosystems::rust {
namespace {

// Where a source's modules have their files.
struct ModuleFolders {
  // For those with a `path` attribute.
  std::string by_path;
  std::string by_name;

  static ModuleFolders of_file(const std::string& path) {
    static const RE2 heads_folder(R"((?:^|/)(?:lib|main|mod|build|bin/[^/]+)\.rs$)", RE2::Latin1);
    return {folder_of(path), RE2::PartialMatch(path, heads_folder) ? folder_of(path) : path.substr(0, path.size() - 3)};
  }
  ModuleFolders inside(const Item& module) const {
    return {path_below(by_name, module.name), path_below(by_name, module.name)};
  }
};

void add_module_paths(const Item& item, const ModuleFolders& folders, std::set<std::string>& paths) {
  const std::string& folder = item.module_file.ends_with(".rs") ? folders.by_path : folders.by_name;
  if (const auto path = source::read_folder(path_below(folder, item.module_file));
      path && !item.module_file.empty() && !path->empty())
    paths.insert(*path);
  for (const Item& each : item.items) add_module_paths(each, folders.inside(item), paths);
}

class SuiteReader {
 public:
  SuiteReader(const source::Tree& tree, const Commands& commands) : tree_(tree) {
    found_.suite = find_test_suite(tree, commands, skill());
    const Workspace workspace = WorkspaceReader(tree.top()).read(tree.folder());
    for (const std::string& member : workspace.members) {
      if (source::is_within(member, tree.folder()))
        add_member(source::relative_to(member, tree.folder()), workspace.manifests.at(member));
    }
  }

  CargoTests read() {
    auto& tests = found_.suite.tests;
    std::erase_if(tests,
                  [&](const auto& file) { return !is_of_member(file.first) || found_.manifests.contains(file.first); });
    for (const auto& [path, entry] : tree_.entries()) {
      if (path.ends_with(".rs") && !tests.contains(path) && is_of_member(path)) found_.sources.insert(path);
    }
    read_each(tree_, found_.sources,
              [&](const std::string& path, const std::string& text) { read_source(path, text); });
    for (const std::string& module : test_modules_) {
      for (const std::string& path : tree_.paths_in(module)) add_whole(path);
      for (const std::string& path : {module, module + ".rs"}) add_whole(path);
    }
    std::set<std::string> code;
    for (const auto& [key, file] : tests) {
      if (key.ends_with(".rs") && tree_.contains(key)) code.insert(key);
    }
    read_each(tree_, code,
              [&](const std::string& path, const std::string& text) { tests[path] = test_code(read_items(text)); });
    return std::move(found_);
  }

 private:
  // A package among the tests is a fixture.
  bool is_of_member(const std::string& path) const {
    for (const std::string& folder : folders_up_from(folder_of(path))) {
      const std::string manifest = path_below(folder, k_manifest_name);
      if (found_.manifests.contains(manifest)) return true;
      if (tree_.contains(manifest) && !RE2::PartialMatch(manifest, skill().test)) return false;
    }
    return false;
  }

  void add_whole(const std::string& path) {
    if (!tree_.contains(path)) return;
    auto& tests = found_.suite.tests;
    tests.erase(tests.lower_bound(path + "#"), tests.lower_bound(path + "$"));
    tests[path].hash = tree_.entries().find(path)->second.object;
    found_.sources.erase(path);
  }

  void add_switches(const std::string& key, const Json& target) {
    Json switches = Json::object();
    for (const char* name : k_test_switches) {
      if (const Json& value = base::member(target, name); !value.is_null() && value != true) switches[name] = value;
    }
    if (!switches.empty()) found_.suite.configuration[key] = base::sha256_hex(base::dump_json(switches));
  }

  void add_member(const std::string& folder, const Json& manifest) {
    const std::string path = path_below(folder, k_manifest_name);
    found_.manifests[path] = manifest;
    if (!folder.empty()) found_.suite.packages.insert(folder);
    auto& configuration = found_.suite.configuration;
    if (value_at(manifest, {"package", "autotests"}) == false) configuration[path + "#package.autotests"] = "false";
    add_switches(path + "#lib", base::member(manifest, "lib"));
    for (const char* kind : {"bin", "test"}) {
      for (const Json& target : base::member(manifest, kind))
        add_switches(fmt::format("{}#{}.{}", path, kind, base::string_member(target, "name").value_or("")), target);
    }
    for (const Json& target : base::member(manifest, "test")) {
      if (const auto file = base::string_member(target, "path"))
        add_whole(source::read_folder(path_below(folder, *file)).value_or(""));
    }
    for (const char* profile : {"dev", "test"}) {
      for (const char* check : {"debug-assertions", "overflow-checks"}) {
        if (value_at(manifest, {"profile", profile, check}) == false)
          configuration[fmt::format("{}#profile.{}.{}", path, profile, check)] = "false";
      }
    }
  }

  void read_source(const std::string& path, const std::string& text) {
    if (!text.contains("test") && !text.contains("```") && !text.contains("~~~")) return;
    const Item file = read_items(text);
    if (file.is_test) test_modules_.insert(path);
    add_inline_tests(file, path + "#", ModuleFolders::of_file(path));
  }

  void add_inline_tests(const Item& parent, const std::string& prefix, const ModuleFolders& folders) {
    add_doc_tests(prefix + "(doc)", parent.inner_docs, found_.suite);
    for (const Item& item : parent.items) {
      const std::string key = prefix + base::printable(item.name);
      if (item.is_test) {
        found_.suite.tests[key] = test_code(item);
        add_module_paths(item, folders, test_modules_);
        continue;
      }
      add_doc_tests(key + " (doc)", item.docs, found_.suite);
      if (item.has_body) add_inline_tests(item, key + "::", folders.inside(item));
    }
  }

  const source::Tree& tree_;
  CargoTests found_;
  // Each a file, or the path of a module without its extension.
  std::set<std::string> test_modules_;
};

}  // namespace

CargoTests read_cargo_tests(const source::Tree& tree, const Commands& commands) {
  return SuiteReader(tree, commands).read();
}

}  // namespace proofgate::ecosystems::rust
