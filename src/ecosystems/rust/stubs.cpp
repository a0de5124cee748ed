#include "ecosystems/rust/stubs.hpp"

#include "base/text.hpp"
#include "ecosystems/rust/toml.hpp"

namespace proofgate::ecosystems::rust {
namespace {

Json with_only(const Json& table, std::initializer_list<std::string_view> keys) {
  Json kept = Json::object();
  for (const auto& [key, value] : base::members(table)) {
    if (base::contains(keys, key)) kept[key] = value;
  }
  return kept;
}

// Less all that has no bearing on dependencies, so that a change to it keeps the layer.
Json stub_manifest(const Json& manifest) {
  Json stub = with_only(manifest,
                        {"cargo-features", "dependencies", "dev-dependencies", "dev_dependencies", "build-dependencies",
                         "build_dependencies", "target", "features", "profile", "patch", "replace"});
  const auto package_of = [](const Json& table) {
    return with_only(base::member(table, "package"),
                     {"name", "version", "edition", "rust-version", "links", "resolver", "workspace"});
  };
  if (manifest.contains("package")) stub["package"] = package_of(manifest);
  if (const Json& workspace = base::member(manifest, "workspace"); workspace.is_object()) {
    stub["workspace"] = with_only(workspace, {"members", "default-members", "exclude", "resolver", "dependencies"});
    stub["workspace"]["package"] = package_of(workspace);
  }
  return stub;
}

// Of a call's words, those that decide which dependencies are compiled, and how.
std::vector<std::string> deciding_options(const std::string& words) {
  static const RE2 option(R"((?:^|\s)(--(?:all-features|no-default-features|workspace|all|release|all-targets)\b\S*|)"
                          R"((?:--(?:features|package|exclude|profile|target)|-[pF])[= ]\s*(?:"[^"]*"|'[^']*'|\S+)))");
  static const RE2 with_value(R"(([-\w]+)[= ]\s*["']?(.*?)["']?)");
  std::vector<std::string> options;
  re2::StringPiece rest(words);
  for (std::string found, name, value; RE2::FindAndConsume(&rest, option, &found);) {
    if (RE2::FullMatch(found, with_value, &name, &value)) {
      options.insert(options.end(), {name, value});
    } else {
      options.push_back(found);
    }
  }
  return options;
}

}  // namespace

std::map<std::string, std::string> stub_files(const Workspace& workspace, const source::Tree& top) {
  const std::string stub_source = "compile_error!(\"a stub of Proofgate's\");\n";
  std::map<std::string, std::string> files;
  for (const auto& entry : workspace.manifests) {
    const std::string& folder = entry.first;
    const Json& manifest = entry.second;
    Json stub = stub_manifest(manifest);
    if (manifest.contains("package")) {
      const bool has_library = manifest.contains("lib") || top.contains(path_below(folder, "src/lib.rs"));
      if (has_library) {
        stub["lib"] = with_only(base::member(manifest, "lib"), {"name", "proc-macro", "proc_macro", "crate-type"});
      } else {
        // A package may have a name that no program may, such as "examples".
        const std::string name = base::string_member(manifest["package"], "name").value_or("") + "-stub";
        stub["bin"].push_back({{"name", name}, {"path", "src/main.rs"}});
      }
      files[path_below(folder, has_library ? "src/lib.rs" : "src/main.rs")] = stub_source;
      files[path_below(folder, "tests/stub.rs")] = stub_source;
      const Json& build = value_at(manifest, {"package", "build"});
      if (build.is_null() ? top.contains(path_below(folder, "build.rs")) : build != false)
        files[path_below(folder, "build.rs")] = stub_source;
    }
    files[path_below(folder, k_manifest_name)] = toml_text(stub);
  }
  return files;
}

std::vector<std::vector<std::string>> dependency_builds(const std::string& command) {
  static const RE2 next_call(R"(\bcargo +(test|t|nextest +run|build|b|run|r|check|c|clippy)\b([^;&|()\n]*))");
  std::vector<std::vector<std::string>> builds;
  re2::StringPiece rest(command);
  for (std::string name, words; RE2::FindAndConsume(&rest, next_call, &name, &words);) {
    std::vector<std::string> build = deciding_options(std::string(base::cut(words, " -- ").first));
    if (name.starts_with('t') || name.starts_with('n')) {
      if (!base::contains(build, "--all-targets")) build.emplace_back("--all-targets");
      if (!base::contains(build, "--release") && !base::contains(build, "--profile"))
        build.insert(build.end(), {"--profile", "test"});
    }
    build.insert(build.begin(), name.starts_with('c') ? "check" : "build");
    if (!base::contains(builds, build)) builds.push_back(std::move(build));
  }
  return builds;
}

}  // namespace proofgate::ecosystems::rust
