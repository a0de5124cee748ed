#include "ecosystems/rust/tests/graft.hpp"

#include "ecosystems/rust/tests/splice.hpp"
#include "ecosystems/rust/tests/suite.hpp"
#include "ecosystems/rust/toml.hpp"
#include "ecosystems/test_suite.hpp"
#include "ecosystems/tree_files.hpp"

namespace proofgate::ecosystems::rust {
namespace {

void take_key(Json& table, const Json& others, const char* key) {
  if (others.contains(key) && (table.is_object() || table.is_null())) table[key] = others[key];
  if (!others.contains(key) && table.is_object()) table.erase(key);
}

// Makes no table that would stay empty: `[lib]` alone declares a library.
void take_keys(Json& parent, const Json& others, const char* name, std::span<const char* const> keys) {
  if (!parent.is_object()) return;
  Json table = base::member(parent, name);
  for (const char* key : keys) take_key(table, base::member(others, name), key);
  if (!table.is_null()) parent[name] = table;
}

void take_test_settings(Json& manifest, const Json& others) {
  take_key(manifest, others, "test");
  take_keys(manifest, others, "package", std::array{"autotests"});
  take_keys(manifest, others, "lib", k_test_switches);
  if (manifest.contains("profile")) {
    for (const char* profile : {"dev", "test"})
      take_keys(manifest["profile"], base::member(others, "profile"), profile,
                std::array{"debug-assertions", "overflow-checks"});
  }
  if (!base::member(manifest, "bin").is_array()) return;
  const Json& other_programs = base::member(others, "bin");
  for (Json& program : manifest["bin"]) {
    const auto same = std::find_if(other_programs.begin(), other_programs.end(), [&](const Json& other) {
      return base::member(other, "name") == base::member(program, "name");
    });
    for (const char* key : {"test", "harness"}) take_key(program, same == other_programs.end() ? Json() : *same, key);
  }
}

// Only those from a registry: a folder or a repository that the other commit names may not be there.
bool add_test_dependencies(Json& manifest, const Json& others, const Json& other_root) {
  const Json& own = base::member(manifest, "dev-dependencies");
  if (!own.is_null() && !own.is_object()) return false;
  bool has_added = false;
  for (const auto& [name, written] : base::members(base::member(others, "dev-dependencies"))) {
    Json dependency = written;
    if (base::member(written, "workspace") == true) {
      const Json& shared = value_at(other_root, {"workspace", "dependencies", name});
      dependency = shared.is_object() ? shared : Json{{"version", shared}};
      for (const std::string& feature : base::strings_in(base::member(written, "features"))) {
        if (!base::member(dependency, "features").is_array()) dependency["features"] = Json::array();
        dependency["features"].push_back(feature);
      }
    }
    const bool is_there = base::member(manifest, "dev-dependencies").contains(name) ||
                          base::member(manifest, "dependencies").contains(name);
    const bool has_version = dependency.is_string() || base::member(dependency, "version").is_string();
    if (is_there || !has_version || dependency.contains("path") || dependency.contains("git")) continue;
    manifest["dev-dependencies"][name] = dependency;
    has_added = true;
  }
  return has_added;
}

}  // namespace

CargoGraft plan_test_graft(const source::Tree& tree, const source::Tree& other, const Commands& commands) {
  CargoTests own = read_cargo_tests(tree, commands);
  CargoTests others = read_cargo_tests(other, commands);
  CargoGraft graft{graft_whole_files(own.suite, others.suite, tree, other)};
  TestGraft& files = graft.files;

  std::erase_if(own.sources, [&](const std::string& path) {
    return files.taken.contains(path) ||
           (other.contains(path) && other.entries().at(path).object == tree.entries().at(path).object);
  });
  std::erase_if(others.sources, [&](const std::string& path) { return !own.sources.contains(path); });
  std::map<std::string, std::string> other_texts;
  read_each(other, others.sources, [&](const std::string& path, const std::string& text) { other_texts[path] = text; });
  read_each(tree, own.sources, [&](const std::string& path, const std::string& text) {
    if (std::string spliced = with_tests_of(text, other_texts[path]); spliced != text)
      files.manifests[path] = std::move(spliced);
  });

  const Json other_root = others.manifests[k_manifest_name];
  for (const auto& [path, manifest] : own.manifests) {
    const Json& other_manifest = others.manifests[path];
    Json grafted = manifest;
    take_test_settings(grafted, other_manifest);
    if (manifest.contains("package") && add_test_dependencies(grafted, other_manifest, other_root))
      graft.adds_dependencies = true;
    if (grafted != manifest) files.manifests[path] = toml_text(grafted);
  }
  files = from_top(files, tree.folder());
  return graft;
}

}  // namespace proofgate::ecosystems::rust
