#include "ecosystems/javascript/scripts.hpp"

#include <span>

#include "base/text.hpp"
#include "ecosystems/javascript/build_permissions.hpp"
#include "ecosystems/javascript/packages/installed_packages.hpp"
#include "ecosystems/javascript/script_variables.hpp"
#include "evidence/reason.hpp"

namespace proofgate::embedded {
extern const std::string_view pnp_script;
}

namespace proofgate::ecosystems::javascript {
namespace {

// The kernel takes no longer argument.
constexpr std::size_t k_max_script_bytes = 100'000;
constexpr const char* k_pnp_script = "/proofgate/pnp_script.cjs";

// Berry has a shell of its own, in which patterns and some commands mean other things.
enum class Shell { managers, system };

class ScriptList {
 public:
  ScriptList(const Declarations& declared, const Toolchain& toolchain) : declared_(declared), toolchain_(toolchain) {}

  std::vector<Script> take() { return std::move(scripts_); }

  void add_dependency_scripts(const Layer& layer) {
    for (const Manifest& package : layer.packages_with_scripts) {
      if (!may_build(package, declared_, toolchain_, layer)) continue;
      for (const char* event : k_install_events) add(package, event);
    }
    if (declared_.manager->fetches_by_itself()) return;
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
  bool runs_hook(const std::string& hook, const std::string& script) const {
    if (!declared_.is(ManagerKind::pnpm)) return !declared_.is(ManagerKind::berry);
    const Json& setting = base::member(declared_.settings, "enablePrePostScripts");
    return (setting.is_boolean() ? setting == true : toolchain_.manager_major() >= 9) && !script.contains(hook);
  }

  void add_stage(std::span<const Manifest> packages, const std::string& event,
                 const std::optional<std::string>& command) {
    if (command) {
      if (!base::trim(*command).empty()) add(declared_.root, event, *command, Shell::system);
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
    if (const auto text = package.script(event)) add(package, event, *text, Shell::managers);
  }

  // Before 4, `yarn workspaces foreach` takes a plugin. Only the calls within a script load it.
  std::string with_plugin(const std::string& text) const {
    if (!declared_.has_workspace_plugin || toolchain_.manager_major() >= 4) return text;
    return fmt::format("YARN_PLUGINS=\"$PROJECT_CWD/{}\"; {}", k_workspace_plugin, text);
  }

  sandbox::Job job_for(const Manifest& package, const std::string& event, const std::string& text, Shell shell) const {
    sandbox::Job job{{"/bin/sh", "-c", "--", text}, environment_for(package, event, text), from_top(package.folder)};
    if (!declared_.is(ManagerKind::berry)) return job;
    const std::string yarn = fmt::format("{}/yarn", Toolchain::k_programs_folder);
    if (!package.folder.contains("node_modules/")) {
      job.arguments = {yarn, "exec", with_plugin(text)};
      if (shell == Shell::system || toolchain_.manager_major() < 3)
        job.arguments = {yarn, "exec", "/bin/sh", "-c", text};
    } else if (declared_.uses_plug_and_play()) {
      job.arguments = {fmt::format("{}/node", Toolchain::k_programs_folder), k_pnp_script, text};
      job.environment["NODE_OPTIONS"] =
          "--require " + base::dump_json(path_below(sandbox::k_work_folder,
                                                    from_top(toolchain_.manager_major() < 3 ? ".pnp.js" : ".pnp.cjs")));
    }
    return job;
  }

  void add(const Manifest& package, const std::string& event, const std::string& text, Shell shell) {
    const std::string title = package.folder.empty() ? event : fmt::format("{} {}", package.name(), event);
    if (text.contains('\0') || text.size() > k_max_script_bytes) {
      throw evidence::Inconclusive(evidence::Reason::no_supported_skill,
                                   "The script \"{}\" holds a NUL or is longer than {} bytes; move it into a file.",
                                   title, k_max_script_bytes);
    }
    scripts_.push_back({package.name(), fmt::format("{}: {}", title, text), job_for(package, event, text, shell)});
  }

  const Declarations& declared_;
  const Toolchain& toolchain_;
  std::vector<Script> scripts_;
};

}  // namespace

void add_script_helpers(const Declarations& declared, sandbox::Layout& layout) {
  if (declared.uses_plug_and_play()) layout.files[k_pnp_script] = embedded::pnp_script;
}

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
