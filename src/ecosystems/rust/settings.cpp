#include "ecosystems/rust/settings.hpp"

#include "base/text.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/rust/toml.hpp"
#include "ecosystems/rust/toolchain.hpp"

namespace proofgate::ecosystems::rust {
namespace {

// Returns their dotted keys.
std::vector<std::string> drop_from(Json& settings, const Workspace& workspace) {
  std::vector<std::string> dropped;
  for (const std::string& key : base::strings_in(skill().json.at("droppedSettings"))) {
    const auto [table, name] = base::cut(key, ".");
    const auto found = settings.find(table);
    if (found == settings.end() || !found->is_object() || (key == "source" && workspace.is_vendored())) continue;
    if ((name.empty() ? settings.erase(key) : found->erase(std::string(name))) > 0) dropped.push_back(key);
  }
  if (!base::member(settings, "target").is_object()) return dropped;
  for (const auto& target : settings["target"].items()) {
    const bool may_be_host = target.key() == host_triple() || target.key().starts_with("cfg(");
    if (target.value().is_object() && target.value().erase("runner") > 0 && may_be_host)
      dropped.push_back(fmt::format("target.{}.runner", target.key()));
  }
  return dropped;
}

}  // namespace

std::vector<std::string> dropped_settings(const Workspace& workspace) {
  std::vector<std::string> dropped;
  for (TomlFile file : workspace.settings) {
    for (const std::string& key : drop_from(file.content, workspace))
      dropped.push_back(fmt::format("{} in {}", key, file.path));
  }
  return dropped;
}

std::map<std::string, std::string> settings_with_only(const Workspace& workspace,
                                                      const std::vector<std::string>& tables) {
  std::map<std::string, std::string> files;
  for (TomlFile file : workspace.settings) {
    drop_from(file.content, workspace);
    Json kept = Json::object();
    for (const auto& [key, value] : base::members(file.content)) {
      if (base::contains(tables, key)) kept[key] = value;
    }
    for (const auto& [name, registry] : base::members(base::member(file.content, "registries"))) {
      if (const auto index = base::string_member(registry, "index")) kept["registries"][name]["index"] = *index;
    }
    if (!kept.empty()) files[file.path] = toml_text(kept);
  }
  return files;
}

base::Environment overriding_variables(const Workspace& workspace) {
  base::Environment variables{{"RUSTC", toolchain_program("rustc")},
                              {"RUSTDOC", toolchain_program("rustdoc")},
                              {"RUSTC_WRAPPER", ""},
                              {"RUSTC_WORKSPACE_WRAPPER", ""},
                              {fmt::format("CARGO_TARGET_{}_RUNNER", variable_word(host_triple())), "env"}};
  if (workspace.setting({"profile", "dev", "debug"}).is_null() &&
      (!workspace.manifests.contains(workspace.root) ||
       value_at(workspace.manifests.at(workspace.root), {"profile", "dev", "debug"}).is_null()))
    variables["CARGO_PROFILE_DEV_DEBUG"] = "0";
  return variables;
}

CheckoutChanges checkout_changes(const Workspace& workspace, const source::Tree& top) {
  CheckoutChanges changes;
  for (TomlFile file : workspace.settings) {
    if (!workspace.is_vendored() && file.content.erase("source") > 0)
      changes.replaced[file.path] = toml_text(file.content);
  }
  static const RE2 fingerprint(R"((?:^|/)\.?fingerprint/)", RE2::Latin1);
  const std::string target = workspace.target_folder();
  for (std::string& path : target.empty() ? std::vector<std::string>() : top.paths_in(target)) {
    if (RE2::PartialMatch(path, fingerprint)) changes.omitted.push_back(std::move(path));
  }
  return changes;
}

}  // namespace proofgate::ecosystems::rust
