#include "ecosystems/javascript/tests/graft.hpp"

#include "base/text.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"
#include "ecosystems/javascript/tests/layout.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// The order of members has a meaning in "exports", and in several of Jest's settings.
using OrderedJson = nlohmann::ordered_json;

std::map<std::string, OrderedJson> manifests_in_order(const source::Tree& tree, const OwnPackages& packages) {
  Paths paths;
  for (const auto& [folder, package] : packages) paths.insert(package.path());
  std::map<std::string, OrderedJson> manifests;
  read_each(tree, paths,
            [&](const std::string& path, const std::string& text) { manifests[path] = OrderedJson::parse(text); });
  return manifests;
}

void copy_member(const OrderedJson& from, const std::string& name, OrderedJson& to) {
  if (from.contains(name)) {
    to[name] = from.at(name);
  } else {
    to.erase(name);
  }
}

// A new script could be called as a hook of a test script, or by a pattern such as `test:*`.
bool only_builds(const std::string& name, const OwnPackage& own, const OwnPackage& other) {
  const auto is_hooked = [&](const std::string& script) { return name == "pre" + script || name == "post" + script; };
  return !own.test_scripts.contains(name) && !other.test_scripts.contains(name) && !name.contains("test") &&
         std::ranges::none_of(other.test_scripts, is_hooked);
}

OrderedJson grafted_manifest(OrderedJson manifest, const OwnPackage& own, const OrderedJson& other_manifest,
                             const OwnPackage& other, bool takes_build = false) {
  const auto scripts_in = [](const OrderedJson& json) {
    return json.contains("scripts") && json.at("scripts").is_object() ? json.at("scripts") : OrderedJson::object();
  };
  const OrderedJson own_scripts = scripts_in(manifest);
  OrderedJson scripts = scripts_in(other_manifest);
  for (const OwnPackage* package : {&own, &other}) {
    for (const std::string& name : package->build_scripts) {
      if (!takes_build && only_builds(name, own, other)) copy_member(own_scripts, name, scripts);
    }
  }
  if (scripts != own_scripts) manifest["scripts"] = std::move(scripts);
  for (const std::string& name : conventions().manifest_members) copy_member(other_manifest, name, manifest);
  return manifest;
}

// Indented as it was, since projects check the formatting of their own files.
std::string written_like(const std::string& original, const OrderedJson& manifest) {
  const std::string_view second_line = base::cut(original, "\n").second;
  const std::string_view indent = second_line.substr(0, second_line.find_first_not_of(" \t"));
  return manifest.dump(static_cast<int>(std::min<std::size_t>(indent.size(), 8)),
                       indent.starts_with('\t') ? '\t' : ' ') +
         "\n";
}

// The files that build scripts run, with what those import from outside the sources.
Paths build_programs(const source::Tree& tree, const OwnPackages& packages, const Commands& commands) {
  static const RE2 next_program(
      R"re(\b(?:node|tsx|ts-node|bun|sh|bash)\s+(?:-\S+\s+)*["']?([^\s"';&|]+)|(?:^|[;&|]\s*)(\./[^\s;&|]+))re");
  const CodeIndex code(tree);
  Paths waiting;
  for (const auto& [folder, package] : packages) {
    std::string scripts = folder.empty() ? commands.build.value_or("") : "";
    for (const std::string& name : package.build_scripts) scripts += ";" + package.manifest.script(name).value_or("");
    std::string interpreted;
    std::string direct;
    for (re2::StringPiece rest(scripts); RE2::FindAndConsume(&rest, next_program, &interpreted, &direct);)
      waiting.merge(code.resolve(folder, interpreted + direct));
  }
  Paths programs;
  while (!waiting.empty()) {
    const std::string path = waiting.extract(waiting.begin()).value();
    if (conventions().source_folder.occurs_in(path) || path.ends_with(".json") || !programs.insert(path).second)
      continue;
    waiting.insert(code.of(path).imports.begin(), code.of(path).imports.end());
  }
  return programs;
}

std::string_view stem_of(std::string_view path) { return base::cut(file_name_of(path), ".").first; }

}  // namespace

TestGraft plan_test_graft(const source::Tree& commit, const source::Tree& other, const Commands& commands,
                          bool takes_build) {
  const TestLayout own_layout = find_test_layout(commit, commands);
  const TestLayout other_layout = find_test_layout(other, commands);
  TestGraft graft;
  for (const Paths* paths : {&other_layout.tests, &other_layout.script_files, &other_layout.configuration}) {
    graft.taken.insert(paths->begin(), paths->end());
  }
  if (takes_build) graft.taken.merge(build_programs(other, other_layout.packages, commands));
  // The other commit alone says what its files are. Else code could be dressed up as a test, to have its bug undone.
  for (const Paths* paths : {&own_layout.tests, &own_layout.configuration}) {
    for (const std::string& path : *paths) {
      if (!other.contains(path)) graft.removed.insert(path);
    }
  }
  // A part of the build that has begun to write to the tests is put back as it was.
  for (const std::string& path : own_layout.test_writers) {
    if (other.contains(path) && !other_layout.code_under_test.contains(path)) graft.taken.insert(path);
  }
  const auto remove_new_code = [&](const std::string& without_extension) {
    for (const char* extension : k_code_extensions) {
      const std::string path = without_extension + extension;
      if (commit.contains(path) && !other.contains(path)) graft.removed.insert(path);
    }
  };
  // A new setup.js would be found before the other's setup.ts.
  for (const std::string& path : graft.taken) {
    if (conventions().code.occurs_in(path)) remove_new_code(path.substr(0, path.rfind('.')));
  }
  // Without a configuration of its own, Vitest reads Vite's.
  for (const std::string& path : Paths(graft.removed)) {
    if (file_name_of(path).starts_with("vitest.config.")) remove_new_code(path_from(folder_of(path), "vite.config"));
  }

  const auto other_manifests = manifests_in_order(other, other_layout.packages);
  for (const auto& [folder, own] : own_layout.packages) {
    const bool is_shared = other_layout.packages.contains(folder);
    const std::string text = commit.read(own.path()).value();
    const OrderedJson manifest = OrderedJson::parse(text);
    const OrderedJson grafted = is_shared ? grafted_manifest(manifest, own, other_manifests.at(own.path()),
                                                             other_layout.packages.at(folder), takes_build)
                                          : grafted_manifest(manifest, own, OrderedJson::object(), {});
    graft.manifests[own.path()] = grafted == manifest ? text : written_like(text, grafted);
  }
  return graft;
}

bool is_stray_test_file(const std::string& path, const TestGraft& graft) {
  const TestConventions& known = conventions();
  if (is_test_configuration(path)) return true;
  if (known.fixture.occurs_in(path) || known.output_folder.occurs_in(path)) return false;
  const bool looks_like_test =
      known.certain_test.occurs_in(path) || known.test_folder.occurs_in(path) || known.test_name.occurs_in(path);
  // A compiler may put a.test.js beside a.test.ts.
  const auto is_its_source = [&](const std::string& taken) {
    return folder_of(taken) == folder_of(path) && stem_of(taken) == stem_of(path) && !taken.ends_with("js");
  };
  return looks_like_test && known.code.occurs_in(path) && std::ranges::none_of(graft.taken, is_its_source);
}

}  // namespace proofgate::ecosystems::javascript
