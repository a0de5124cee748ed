#include "ecosystems/javascript/scripts.hpp"

#include <span>

#include "base/text.hpp"
#include "ecosystems/javascript/packages/installed_packages.hpp"
#include "ecosystems/javascript/script_variables.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// The kernel takes no longer argument.
constexpr std::size_t k_max_script_bytes = 100'000;

class ScriptList {
 public:
  ScriptList(const Declarations& declared, const Toolchain& toolchain) : declared_(declared), toolchain_(toolchain) {}

  std::vector<Script> take() { return std::move(scripts_); }

  void add_dependency_scripts(const Layer& layer) {
    for (const Manifest& package : layer.packages_with_scripts) {
      if (!(is_pnpm() ? pnpm_may_build(package) : npm_may_build(package))) continue;
      for (const char* event : k_install_events) add(package, event);
    }
    for (const Manifest& package : declared_.linked) {
      for (const std::string& event : declared_.manager->workspace_lifecycle) add(package, event);
    }
  }

  void add_lifecycle() {
    for (const Manifest& workspace : declared_.workspaces) {
      for (const std::string& event : declared_.manager->workspace_lifecycle) add(workspace, event);
      add_program_permissions(workspace);
    }
    for (const std::string& event : declared_.manager->lifecycle) add(declared_.root, event);
  }

  void add_build() { add_stage(declared_.packages_that_build(), "build", declared_.commands.build); }
  void add_test() { add_stage(declared_.packages_that_test(), "test", declared_.commands.test); }

 private:
  bool is_pnpm() const { return toolchain_.manager_name() == "pnpm"; }

  // From 12 on, npm runs only the install scripts that the project allows. A refusal outranks a permission.
  bool npm_may_build(const Manifest& package) const {
    if (toolchain_.manager_major() < 12 || base::member(declared_.settings, "dangerouslyAllowAllScripts") == true)
      return true;
    const Version version =
        Version::parse(base::string_member(package.content, "version").value_or("")).value_or(Version{});
    bool is_allowed = false;
    for (const auto& [id, allowed] : base::members(base::member(declared_.root.content, "allowScripts"))) {
      const auto [name, range] = split_package_id(id);
      if (name != package.name() || !VersionRange::parse(range).value_or(VersionRange::any()).contains(version))
        continue;
      if (allowed != true) return false;
      is_allowed = true;
    }
    return is_allowed;
  }

  // From 10 on, so does pnpm.
  bool pnpm_may_build(const Manifest& package) const {
    const Json& settings = declared_.settings;
    if (base::member(settings, "dangerouslyAllowAllBuilds") == true) return true;
    const auto is_package = [&](const std::string& id) { return split_package_id(id).first == package.name(); };
    const auto lists = [&](const char* setting) {
      return std::ranges::any_of(base::strings_in(base::member(settings, setting)), is_package);
    };
    for (const auto& [id, allowed] : base::members(base::member(settings, "allowBuilds"))) {
      if (is_package(id)) return allowed == true;
    }
    if (settings.contains("onlyBuiltDependencies")) return lists("onlyBuiltDependencies");
    return settings.contains("neverBuiltDependencies") ? !lists("neverBuiltDependencies")
                                                       : toolchain_.manager_major() < 10;
  }

  bool runs_hook(const std::string& hook, const std::string& script) const {
    if (!is_pnpm()) return true;
    const Json& setting = base::member(declared_.settings, "enablePrePostScripts");
    return (setting.is_boolean() ? setting == true : toolchain_.manager_major() >= 9) && !script.contains(hook);
  }

  void add_stage(std::span<const Manifest> packages, const std::string& event,
                 const std::optional<std::string>& command) {
    if (command) {
      if (!base::trim(*command).empty()) add(declared_.root, event, *command);
      return;
    }
    for (const Manifest& package : packages) {
      const auto script = package.script(event);
      if (!script) continue;
      if (runs_hook("pre" + event, *script)) add(package, "pre" + event);
      add(package, event);
      if (runs_hook("post" + event, *script)) add(package, "post" + event);
    }
  }

  // npm links a workspace's programs after its prepare script, which may have written them, and so makes them
  // executable.
  void add_program_permissions(const Manifest& workspace) {
    const auto files = workspace.program_files();
    if (files.empty() || !workspace.script("prepare")) return;
    sandbox::Job job{{"/bin/sh", "-c", R"(chmod -f +x -- "$@"; true)", "chmod"}, {}, from_top(workspace.folder)};
    job.arguments.insert(job.arguments.end(), files.begin(), files.end());
    scripts_.push_back({workspace.name(), "", std::move(job)});
  }

  std::string from_top(const std::string& path) const { return path_below(declared_.folder, path); }

  base::Environment environment_for(const Manifest& package, const std::string& event, const std::string& text) const {
    base::Environment environment = script_variables(package, event, text, declared_, toolchain_);
    for (const auto& [name, value] : declared_.commands.environment) environment[name] = value;
    return environment;
  }

  void add(const Manifest& package, const std::string& event) {
    if (const auto text = package.script(event)) add(package, event, *text);
  }

  void add(const Manifest& package, const std::string& event, const std::string& text) {
    const std::string title = package.folder.empty() ? event : fmt::format("{} {}", package.name(), event);
    if (text.contains('\0') || text.size() > k_max_script_bytes) {
      throw evidence::Inconclusive(evidence::Reason::no_supported_skill,
                                   "The script \"{}\" holds a NUL or is longer than {} bytes; move it into a file.",
                                   title, k_max_script_bytes);
    }
    scripts_.push_back(
        {package.name(),
         fmt::format("{}: {}", title, text),
         {{"/bin/sh", "-c", "--", text}, environment_for(package, event, text), from_top(package.folder)}});
  }

  const Declarations& declared_;
  const Toolchain& toolchain_;
  std::vector<Script> scripts_;
};

}  // namespace

std::vector<Script> scripts_of(Phase phase, const Declarations& declared, const Toolchain& toolchain,
                               const Layer& layer) {
  ScriptList list(declared, toolchain);
  switch (phase) {
    case Phase::dependency_scripts:
      list.add_dependency_scripts(layer);
      break;
    case Phase::lifecycle:
      list.add_lifecycle();
      break;
    case Phase::build:
      list.add_build();
      break;
    case Phase::test:
      list.add_test();
      break;
  }
  return list.take();
}

}  // namespace proofgate::ecosystems::javascript
