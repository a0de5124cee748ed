#include "ecosystems/javascript/script_variables.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "ecosystems/javascript/packages/npmrc.hpp"
#include "ecosystems/javascript/settings.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

std::string variable_name(std::string text) {
  static const RE2 other_than_word(R"(\W)");
  RE2::GlobalReplace(&text, other_than_word, "_");
  return text;
}

// { db: { port: 1 } } gives NAME_db_port=1.
void add_flattened(const std::string& name, const Json& value, base::Environment& environment) {
  if (value.is_structured()) {
    for (const auto& child : value.items()) add_flattened(name + "_" + child.key(), child.value(), environment);
    return;
  }
  std::string text;
  if (!value.is_null() && value != false) text = value.is_string() ? value.get<std::string>() : base::dump_json(value);
  if (name.contains('=') || (name + text).contains('\0')) return;
  environment.emplace(name, text);
}

void add_manifest_variables(const Manifest& package, const Toolchain& toolchain, base::Environment& environment) {
  const ManagerKind kind = toolchain.manager().kind;
  const bool passes_all = kind == ManagerKind::yarn || (kind == ManagerKind::pnpm && toolchain.manager_major() < 10);
  base::Environment found;
  for (const auto& [name, value] : base::members(package.content)) {
    const bool is_passed = base::contains(std::array{"name", "version", "config", "engines", "bin"}, name) ||
                           (passes_all && name != "readme");
    if (!is_passed) continue;
    // A lone program has the package's name, without its scope.
    const bool is_lone_program = name == "bin" && value.is_string();
    add_flattened("npm_package_" + name, is_lone_program ? Json{{source::file_name_of(package.name()), value}} : value,
                  found);
  }
  for (const auto& [name, value] : found)
    environment.emplace(kind == ManagerKind::npm ? name : variable_name(name), value);
}

std::string search_path(const std::string& project, const std::string& folder) {
  std::string path = Toolchain::k_programs_folder;
  for (fs::path above = folder; !above.empty(); above = above.parent_path()) {
    if (above.filename() != "node_modules") path += fmt::format(":{}/{}/node_modules/.bin", project, above.string());
  }
  return fmt::format("{}:{}/node_modules/.bin:{}:{}", path, project, Toolchain::k_spare_programs_folder,
                     sandbox::k_system_path);
}

std::string command_for(const std::string& event, const Toolchain& toolchain) {
  const bool is_npm = toolchain.manager_name() == "npm";
  if (is_npm && event.ends_with("test")) return "test";
  if (!event.ends_with("test") && !event.ends_with("build")) return is_npm ? "ci" : "install";
  return is_npm && toolchain.manager_major() >= 11 ? "run" : "run-script";
}

base::Environment npm_variables(const std::string& project, const Declarations& declared, const Toolchain& toolchain) {
  const std::string home = sandbox::k_home_folder;
  const std::string prefix = Toolchain::k_node_folder;
  base::Environment environment{{"COLOR", "0"},
                                {"EDITOR", "vi"},
                                {"npm_config_local_prefix", project},
                                {"npm_config_prefix", prefix},
                                {"npm_config_global_prefix", prefix},
                                {"npm_config_globalconfig", prefix + "/etc/npmrc"},
                                {"npm_config_userconfig", home + "/.npmrc"},
                                {"npm_config_cache", home + "/.npm"},
                                {"npm_config_init_module", home + "/.npm-init.js"},
                                {"npm_config_noproxy", ""},
                                {"npm_config_npm_version", toolchain.manager_version()}};
  if (const auto npmrc = declared.settings_files.find(k_npmrc); npmrc != declared.settings_files.end()) {
    for (const auto& [name, value] : parse_npmrc(npmrc->second)) {
      if (!name.ends_with("[]"))
        add_flattened("npm_config_" + variable_name(name), value == "false" ? "" : value, environment);
    }
  }
  return environment;
}

base::Environment own_variables(const Manifest& package, const std::string& event, const Declarations& declared,
                                const Toolchain& toolchain) {
  const std::string project = path_below(sandbox::k_work_folder, declared.folder);
  switch (declared.manager->kind) {
    case ManagerKind::npm:
      return npm_variables(project, declared, toolchain);
    case ManagerKind::pnpm:
      return {{"PNPM_SCRIPT_SRC_DIR", path_below(project, package.folder)}};
    case ManagerKind::yarn:
      return {{"YARN_WRAP_OUTPUT", "false"},
              {"npm_config_argv",
               base::dump_json({{"remain", Json::array()}, {"cooked", {"run", event}}, {"original", {event}}})}};
    case ManagerKind::berry:
      return {{"PROJECT_CWD", project}, {"YARN_ENABLE_NETWORK", "0"}};
    case ManagerKind::bun:
      return {{"npm_config_local_prefix", project}};
  }
  std::unreachable();
}

}  // namespace

base::Environment manager_variables(const Declarations& declared) {
  base::Environment environment = declared.manager->environment;
  if (!declared.is(ManagerKind::berry)) return environment;
  // Under Plug'n'Play the cache is what runs, and in the project we see a script change it.
  environment["YARN_ENABLE_GLOBAL_CACHE"] = declared.uses_plug_and_play() ? "0" : "1";
  // This linker makes hard links from there, which cannot cross a mount.
  if (base::member(declared.settings, "nodeLinker") == "pnpm")
    environment["YARN_GLOBAL_FOLDER"] = path_below(sandbox::k_work_folder, ".pnpm-store");
  return environment;
}

base::Environment script_variables(const Manifest& package, const std::string& event, const std::string& text,
                                   const Declarations& declared, const Toolchain& toolchain) {
  const std::string project = path_below(sandbox::k_work_folder, declared.folder);
  const std::string node = fmt::format("{}/bin/node", Toolchain::k_node_folder);
  base::Environment environment = manager_variables(declared);
  environment.insert({
      {"PATH", search_path(project, package.folder)},
      {"NODE", node},
      {"INIT_CWD", project},
      // Addons compile against these headers, of which conda-forge keeps libuv's one folder up.
      {"npm_config_nodedir", Toolchain::k_node_folder},
      {"npm_package_config_node_gyp_nodedir", Toolchain::k_node_folder},
      {"CPATH", fmt::format("{}/include", Toolchain::k_node_folder)},
      {"npm_config_node_gyp",
       fmt::format("{}/{}/node_modules/node-gyp/bin/node-gyp.js", Toolchain::k_node_folder, k_npm_folder)},
      {"npm_config_user_agent", fmt::format("{}/{} {}node/v{} linux {}", toolchain.manager_name(),
                                            toolchain.manager_version(), declared.is(ManagerKind::npm) ? "" : "npm/? ",
                                            toolchain.node_version().text(), host_architecture())},
      {"npm_execpath", toolchain.manager_entry_point()},
      {"npm_node_execpath", node},
      {"npm_command", command_for(event, toolchain)},
      {"npm_lifecycle_event", event},
      {"npm_lifecycle_script", text},
      {"npm_package_json", path_below(project, path_below(package.folder, "package.json"))},
  });
  environment.merge(own_variables(package, event, declared, toolchain));
  add_manifest_variables(package, toolchain, environment);
  return environment;
}

}  // namespace proofgate::ecosystems::javascript
