#include "ecosystems/javascript/packages/fetching.hpp"

#include "base/text.hpp"
#include "ecosystems/javascript/packages/gateway_registry.hpp"
#include "evidence/reason.hpp"

namespace proofgate::embedded {
extern const std::string_view registry_front;
}

namespace proofgate::ecosystems::javascript {
namespace {

constexpr const char* k_front_script = "/proofgate/registry_front.cjs";
constexpr const char* k_served_file = "/layer/served";
// On disk, where the home folder is in memory.
constexpr const char* k_unpacked_cache = "/layer/cache";

void point_at_front(const Manager& manager, sandbox::Job& job) {
  if (manager.kind == ManagerKind::berry) {
    job.environment["YARN_NPM_REGISTRY_SERVER"] = k_sandbox_registry;
    job.environment["YARN_UNSAFE_HTTP_WHITELIST"] = "127.0.0.1";
    // The gateway waits for the registry, and retries.
    job.environment["YARN_HTTP_TIMEOUT"] = "3600000";
    return;
  }
  job.arguments.push_back(fmt::format("--registry={}", k_sandbox_registry));
  if (manager.kind == ManagerKind::pnpm)
    job.arguments.push_back(fmt::format("--config.@jsr:registry={}", k_sandbox_registry));
  if (manager.kind == ManagerKind::yarn) {
    job.arguments.emplace_back("--network-timeout=3600000");
    job.environment["YARN_CACHE_FOLDER"] = k_unpacked_cache;
  }
  if (manager.kind == ManagerKind::bun) job.environment["BUN_INSTALL_CACHE_DIR"] = k_unpacked_cache;
}

void fetch(supply::LayerDraft& draft, const LayerRecipe& recipe, Toolchain& toolchain, const supply::Context& context) {
  sandbox::Job job = manager_job(recipe, toolchain);
  point_at_front(toolchain.manager(), job);
  const std::string cutoff = recipe.resolved_as_of ? *recipe.resolved_as_of + "T23:59:59.999Z" : "";
  job.arguments.insert(job.arguments.begin(), {toolchain.manager_node_program(), k_front_script, k_sandbox_registry,
                                               supply::gateway_address(k_registry_name), cutoff, k_served_file});
  draft.layout.files[k_front_script] = embedded::registry_front;
  const std::string task =
      recipe.resolved_as_of ? "resolve the dependencies as of " + *recipe.resolved_as_of : "install the dependencies";
  context.note(fmt::format("Asking {} {} to {}", toolchain.manager_name(), toolchain.manager_version(), task));
  const GatewayRegistry registry(toolchain.registry());
  const sandbox::Captured result = draft.fetch(job, {&registry});
  if (result.exit_code == 0) return;
  if (!recipe.resolved_as_of) require_lockfile_fits(recipe, toolchain, result, context);
  try {
    draft.require_success(result, fmt::format("{} could not {}", toolchain.manager_name(), task));
  } catch (const evidence::Inconclusive&) {
    if (recipe.resolved_as_of || !mentions_any(result, toolchain.manager().damage_codes)) throw;
    throw evidence::Inconclusive(
        evidence::Reason::damaged_lockfile,
        "{} cannot be read, or pins other packages than the registry has; the log has {}'s words.",
        recipe.lockfile_path, toolchain.manager_name());
  }
}

std::string in_sandbox(const LayerRecipe& recipe, const std::string& path) {
  return path_below(sandbox::k_work_folder, path_below(recipe.folder, path));
}

// It differs from release to release.
std::string ask_for_default_builds(supply::LayerDraft& draft, const LayerRecipe& recipe, const Toolchain& toolchain) {
  LayerRecipe question{.folder = recipe.folder, .environment = recipe.environment};
  if (toolchain.manager().kind == ManagerKind::bun) question.arguments = {"pm", "default-trusted"};
  if (toolchain.manager().kind == ManagerKind::berry) question.arguments = {"config", "get", "enableScripts", "--json"};
  if (question.arguments.empty()) return "";
  const sandbox::Captured answer = draft.run(manager_job(question, toolchain));
  return answer.exit_code == 0 ? answer.output : "";
}

}  // namespace

void fetch_and_install(supply::LayerDraft& draft, const LayerRecipe& recipe, Toolchain& toolchain,
                       const supply::Context& context) {
  fetch(draft, recipe, toolchain, context);
  const std::string served = draft.read(k_served_file).value_or("");
  draft.notes["packages"] = base::lines(served);
  draft.notes["defaultBuilds"] = ask_for_default_builds(draft, recipe, toolchain);
  std::string resolution;
  for (const std::string& name : toolchain.manager().lockfiles)
    resolution += draft.read(in_sandbox(recipe, name)).value_or("");
  draft.notes["resolution"] = base::sha256_hex(resolution);
  draft.require_success(draft.run({{"/bin/rm", "-rf", k_unpacked_cache, k_served_file}}),
                        "The package manager's cache cannot be removed");
}

std::map<std::string, std::string> resolve_lockfiles(const LayerRecipe& recipe, Toolchain& toolchain,
                                                     const supply::Context& context) {
  const auto resolve = [&](supply::LayerDraft& draft) {
    prepare_draft(draft, recipe, recipe.files, toolchain);
    fetch(draft, recipe, toolchain, context);
    for (const std::string& folder : recipe.project_folders) {
      const std::string path = path_below(folder, recipe.lockfile_path);
      const auto text = recipe.files.contains(path) ? std::nullopt : draft.read(in_sandbox(recipe, path));
      if (text) draft.notes[path] = *text;
    }
  };
  return supply::provide_layer(layer_inputs(recipe, toolchain), context, resolve)
      .notes.get<std::map<std::string, std::string>>();
}

}  // namespace proofgate::ecosystems::javascript
