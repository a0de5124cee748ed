#include "ecosystems/javascript/node_project.hpp"

#include "base/glob.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/inspection.hpp"
#include "ecosystems/javascript/install_plan.hpp"
#include "ecosystems/javascript/packages/fetching.hpp"
#include "ecosystems/javascript/reporters.hpp"
#include "ecosystems/javascript/scripts.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"
#include "ecosystems/javascript/tests/graft.hpp"
#include "ecosystems/javascript/toolchain_request.hpp"
#include "ecosystems/output_reader.hpp"
#include "evidence/reason.hpp"
#include "supply/cache_health.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

class NodeProject final : public Project {
 public:
  NodeProject(source::Tree tree, const Commands& commands)
      : tree_(std::move(tree)), declared_(read_declarations(tree_)) {
    declared_.commands = commands;
  }

  Inspection inspection() const override { return inspect(tree_, declared_); }

  void prepare_trial(const evidence::Trial& trial) override { trial_ = trial; }

  TestGraft take_tests_from(const source::Tree& other) override {
    graft_ = plan_test_graft(tree_, other, declared_.commands, trial_ && trial_->takes_build);
    const auto take_scripts = [&](Manifest& package) {
      const auto grafted = graft_.manifests.find(path_below(package.folder, "package.json"));
      if (grafted == graft_.manifests.end()) {
        throw evidence::Inconclusive(evidence::Reason::no_supported_skill,
                                     "{} is a link or too large, so it cannot be given another commit's scripts.",
                                     path_below(package.folder, "package.json"));
      }
      package.content = base::parse_json(grafted->second, base::RepeatedNames::last_wins);
    };
    take_scripts(declared_.root);
    std::ranges::for_each(declared_.workspaces, take_scripts);
    return from_top(graft_, tree_.folder());
  }

  Runtime provide_runtime(const supply::Context& context) override {
    context_ = &context;
    day_ = day_of_commit(tree_);
    toolchain_.emplace(toolchain_request(tree_, declared_, day_), context);
    return {toolchain_->digest(), toolchain_->describe()};
  }

  std::vector<evidence::Finding> findings() const override {
    if (declared_.dropped_settings.empty()) return {};
    return {{evidence::FindingCode::settings_dropped, declared_.dropped_settings}};
  }

  Installation provide_dependencies() override {
    if (!declared_.git_packages.empty()) git_.emplace(declared_.git_packages, *context_);
    layer_ = provide_layer(settled_recipe(), declared_.lockfile, *toolchain_, *context_);
    Installation installation{.checkout = from_top(checkout_changes(tree_, declared_, *toolchain_), tree_.folder()),
                              .dependencies = dependencies()};
    if (git_) git_->dependencies().sign_in(*installation.dependencies);
    installation.description =
        fmt::format("{} packages from {}{}", installation.dependencies->packages.size(),
                    declared_.has_lockfile ? declared_.lockfile_path : "package.json, as of the commit's day",
                    layer_->supplied.was_cached ? ", cached" : "");
    layer_->supplied.put_under(installation.layout, *context_);
    // Builds write many small files and few large ones, which memory takes best.
    installation.layout.changes = nullptr;
    toolchain_->add_to(installation.layout);
    add_script_helpers(declared_, installation.layout);
    add_reporters(*toolchain_, installation.layout);
    return installation;
  }

  std::vector<Script> scripts(Phase phase) const override {
    auto listed = scripts_of(phase, declared_, *toolchain_, *layer_);
    return phase == Phase::test ? with_reporters(std::move(listed), trial_) : listed;
  }

  void require_tools_of(const Script& script, int /*exit_code*/) const override {
    // This reads every file, and a dependency's script may well fail in each run.
    if (!script.job.folder.contains("node_modules/")) {
      supply::require_whole(layer_->supplied.entry, context_->cache);
      toolchain_->require_whole();
    }
    const auto compiles_here = [&](const Manifest& package) {
      return package.has_binding_gyp && path_below(tree_.folder(), package.folder) == script.job.folder;
    };
    if (!compiles_here(declared_.root) && std::ranges::none_of(declared_.workspaces, compiles_here) &&
        std::ranges::none_of(layer_->packages_with_scripts, compiles_here)) {
      return;
    }
    for (const char* tool : k_addon_tools) {
      if (base::find_program(tool, sandbox::k_system_path)) continue;
      throw evidence::Inconclusive(evidence::Reason::build_tools_missing,
                                   "{} has a native addon, and this machine lacks {}; install make, g++ and python3.",
                                   script.package, tool);
    }
  }

  std::unique_ptr<OutputReader> output_reader(evidence::Observations& observations) const override {
    return make_output_reader(observations);
  }

  bool is_tool_cache(std::string_view path) const override {
    static const base::Glob caches(fmt::format("**/{{{}}}", fmt::join(skill().tool_caches, ",")));
    return caches.matches(path) || is_berrys(path);
  }

  bool leads_to_test_runner(std::string_view path) const override {
    return javascript::leads_to_test_runner(path) ||
           (is_berrys(path) && !path.contains("/unplugged") && !path.ends_with(".gz"));
  }
  bool configures_tests(std::string_view path) const override { return is_test_configuration(path); }
  bool is_stray_test_file(const std::string& path) const override {
    return source::is_within(path, tree_.folder()) &&
           javascript::is_stray_test_file(source::relative_to(path, tree_.folder()), graft_);
  }

 private:
  LayerRecipe settled_recipe() {
    if (!declared_.has_lockfile) {
      LayerRecipe recipe = with_git(resolving_recipe(tree_, declared_, *toolchain_, day_));
      if (declared_.manager->fetches_by_itself()) return recipe;
      adopt_lockfiles(tree_, resolve_lockfiles(recipe, *toolchain_, *context_), declared_);
    }
    return with_git(layer_recipe(tree_, declared_, *toolchain_));
  }

  LayerRecipe with_git(LayerRecipe recipe) {
    if (!git_) return recipe;
    recipe.git = &*git_;
    if (declared_.is(ManagerKind::npm)) recipe.environment["npm_config_allow_remote"] = "all";
    return recipe;
  }

  evidence::Dependencies dependencies() const {
    evidence::Dependencies found{path_below(tree_.folder(), declared_.lockfile_path), lockfiles_hash()};
    for (const Package& package : declared_.lockfile.packages()) found.packages.insert(package.id());
    found.downloads = layer_->supplied.downloads;
    // With workspaces, the frozen install of Yarn 1 resolves what its lockfile lacks.
    found.is_pinned = std::ranges::includes(found.packages, layer_->fetched_packages);
    if (declared_.manager->fetches_by_itself()) found.packages = layer_->fetched_packages;
    if (declared_.has_lockfile) return found;
    found.lockfile = path_below(tree_.folder(), "package.json");
    found.is_pinned = found.packages.empty();
    if (declared_.manager->fetches_by_itself()) found.lockfile_sha256 = layer_->resolution_hash;
    return found;
  }

  // Where it keeps packages, and what leads to them.
  bool is_berrys(std::string_view path) const {
    static const base::Glob own("**/{.pnp.*,.yarn,.yarn/**}");
    return declared_.is(ManagerKind::berry) && own.matches(path);
  }

  std::string lockfiles_hash() const {
    std::string hash = base::sha256_hex(declared_.lockfile_text);
    for (const auto& [path, text] : declared_.workspace_lockfiles) hash = base::sha256_hex(hash.append(text));
    return hash;
  }

  source::Tree tree_;
  Declarations declared_;
  std::optional<evidence::Trial> trial_;
  TestGraft graft_;
  std::chrono::sys_days day_;
  const supply::Context* context_ = nullptr;
  std::optional<Toolchain> toolchain_;
  std::optional<GitPackages> git_;
  std::optional<Layer> layer_;
};

}  // namespace

std::unique_ptr<Project> read_node_project(source::Tree tree, const Commands& commands) {
  return std::make_unique<NodeProject>(std::move(tree), commands);
}

}  // namespace proofgate::ecosystems::javascript
