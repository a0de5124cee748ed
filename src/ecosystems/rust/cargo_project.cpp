#include "ecosystems/rust/cargo_project.hpp"

#include "base/hash.hpp"
#include "ecosystems/pattern_project.hpp"
#include "ecosystems/rust/dependencies.hpp"
#include "ecosystems/rust/output_reader.hpp"
#include "ecosystems/rust/settings.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/rust/stubs.hpp"
#include "ecosystems/rust/test_results.hpp"
#include "ecosystems/rust/tests/graft.hpp"
#include "supply/cache_health.hpp"
#include "supply/system.hpp"

namespace proofgate::ecosystems::rust {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

class CargoProject final : public PatternProject {
 public:
  CargoProject(const Ecosystem& ecosystem, source::Tree project_tree, const Commands& given)
      : PatternProject(ecosystem, skill(), std::move(project_tree), given),
        workspace_(WorkspaceReader(top()).read(tree().folder())) {
    if (const auto& refusal = workspace_.refusal) throw Inconclusive(refusal->reason(), "{}", refusal->what());
    if (auto text = top().read(workspace_.lockfile_path()))
      lockfile_ = read_lockfile(std::move(*text), workspace_.lockfile_path());
    git_dependencies_of(workspace_, lockfile_, top());
  }

  TestGraft take_tests_from(const source::Tree& other) override {
    const CargoGraft graft = plan_test_graft(tree(), other, commands());
    taken_ = graft.files.taken;
    if (graft.adds_dependencies) {
      workspace_ = WorkspaceReader(top(), graft.files.manifests).read(tree().folder());
      needs_resolution_ = true;
    }
    return graft.files;
  }

  Runtime provide_runtime(const supply::Context& context) override {
    context_ = &context;
    toolchain_ = provide_toolchain(request(), context);
    return {supply::runtime_digest(toolchain_.tool.identity, context.cache), toolchain_.description};
  }

  std::vector<evidence::Finding> findings() const override {
    std::vector<std::string> dropped = dropped_settings(workspace_);
    std::ranges::copy(toolchain_.dropped_settings, std::back_inserter(dropped));
    if (dropped.empty()) return {};
    return {{evidence::FindingCode::settings_dropped, dropped}};
  }

  Installation provide_dependencies() override {
    Installation installation{.checkout = checkout_changes(workspace_, top())};
    if (workspace_.is_vendored()) {
      layer_ = supply::provide_layer("nothing", *context_, [](supply::LayerDraft& /*draft*/) {});
      installation.description = "The commit holds its dependencies.";
      if (lockfile_) installation.dependencies = dependencies_in(*lockfile_);
    } else {
      fetch_and_compile(installation);
    }
    layer_.put_under(installation.layout, *context_);
    toolchain_.tool.add_to(installation.layout);
    return installation;
  }

  // Cargo names each test program on one stream, and the program's results come on the other.
  std::vector<Script> scripts(Phase phase) const override {
    auto listed = PatternProject::scripts(phase);
    for (Script& script : listed) {
      if (phase == Phase::test) script.job.arguments.back().insert(0, "exec 2>&1; ");
    }
    return listed;
  }

  void require_tools_of(const Script& script, int exit_code) const override {
    PatternProject::require_tools_of(script, exit_code);
    supply::require_whole(layer_.entry, context_->cache);
    toolchain_.tool.require_whole(context_->cache);
    if (!base::find_program("cc", sandbox::k_system_path))
      throw Inconclusive(Reason::build_tools_missing, "Rust links with cc, and this machine has none; install gcc.");
    const std::string problem = compilation_problem(layer_);
    // Tests that fail after our own build had the dependencies that they need.
    if (problem.empty() || (script.title.starts_with("test") && !commands().has_command())) return;
    throw Inconclusive(Reason::install_failed,
                       "The dependencies do not compile here, even without the commit's code ({}). The log says why: "
                       "most often this machine lacks a library or a program, or its Rust is too old.",
                       problem);
  }

  std::unique_ptr<OutputReader> output_reader(evidence::Observations& observations) const override {
    return make_output_reader(observations);
  }

  std::unique_ptr<results::PrintedResultsReader> results_reader(const results::Sink& sink) const override {
    const auto is_file = [this](const std::string& path) { return top().contains(path) || taken_.contains(path); };
    return make_results_reader(sink, target_placer(workspace_, is_file), workspace_.root);
  }

  bool is_tool_cache(std::string_view path) const override { return path == target_folder_; }

 private:
  const source::Tree& top() const { return tree().top(); }
  ToolchainRequest request() const { return toolchain_request(workspace_, lockfile_ ? lockfile_->version : 1); }

  std::optional<std::string> own_command(Phase phase) const override {
    // A recipe's tests may need other features, or no Cargo at all.
    if (phase != Phase::test && (phase != Phase::build || commands().test)) return std::nullopt;
    // Nothing has held a vendored project's lockfile against its manifests.
    return skill().json.at(phase == Phase::test ? "test" : "build").get<std::string>() +
           (workspace_.is_vendored() && lockfile_ ? " --locked" : "");
  }

  base::Environment variables(Phase /*phase*/) const override {
    base::Environment own = overriding_variables(workspace_);
    own.merge(Toolchain::variables());
    return own;
  }

  std::vector<std::pair<std::string, std::string>> facts() const override {
    const auto has_package = [&](const std::string& folder) {
      return workspace_.manifests.at(folder).contains("package");
    };
    const auto members = std::ranges::count_if(workspace_.members, has_package);
    std::vector<std::pair<std::string, std::string>> listed{
        {"Manager", lockfile_ ? fmt::format("Cargo, {} crates in {}", lockfile_->packages.size(), k_lockfile_name)
                              : "Cargo, with no lockfile"}};
    if (members > 1) listed.emplace_back("Layout", fmt::format("a workspace of {} packages", members));
    listed.emplace_back("Rust", request().origin);
    return listed;
  }

  evidence::Dependencies dependencies_in(const Lockfile& lockfile) const {
    return {workspace_.lockfile_path(), base::sha256_hex(lockfile.text), lockfile.packages};
  }

  Compilation compilation() const {
    const Inspection planned = inspection();
    Compilation wanted{dependency_builds(planned.build.value_or("") + "\n" + planned.test.value_or("")),
                       commands().environment};
    if (wanted.builds.empty()) wanted.builds = dependency_builds(skill().json.at("test").get<std::string>());
    wanted.variables.insert(skill().environment.begin(), skill().environment.end());
    wanted.variables.merge(variables(Phase::build));
    return wanted;
  }

  void fetch_and_compile(Installation& installation) {
    supply::GitDependencies git(git_dependencies_of(workspace_, lockfile_, top()), *context_);
    const Fetcher fetcher(workspace_, top(), toolchain_, git, *context_);
    const bool is_locked = lockfile_ && !needs_resolution_;
    const Resolution resolution =
        is_locked ? Resolution{*lockfile_}
                  : resolve(workspace_, lockfile_, fetcher, tree().commit_time(), toolchain_, *context_);
    const Lockfile& lockfile = resolution.lockfile;
    layer_ = provide_compiled_layer(workspace_, lockfile, fetcher, compilation(), toolchain_, *context_);
    if (lockfile_ && !is_locked) installation.checkout.replaced[workspace_.lockfile_path()] = lockfile.text;

    evidence::Dependencies& dependencies = installation.dependencies.emplace(dependencies_in(lockfile));
    dependencies.downloads = layer_.downloads;
    dependencies.is_pinned = lockfile.packages.empty() || (lockfile_ && lockfile_->packages == lockfile.packages);
    git.sign_in(dependencies);
    if (!lockfile_) dependencies.lockfile = path_below(workspace_.root, k_manifest_name);
    installation.description = fmt::format("{} crates {}{}", lockfile.packages.size(),
                                           dependencies.is_pinned ? "from " + dependencies.lockfile
                                           : resolution.is_dated  ? "resolved as of the commit's day"
                                                                  : "resolved with no regard to the commit's day",
                                           layer_.was_cached ? ", from the cache" : "");
  }

  Workspace workspace_;
  std::string target_folder_ = workspace_.target_folder();
  std::optional<Lockfile> lockfile_;
  // Both are for another commit's tests.
  std::set<std::string> taken_;
  bool needs_resolution_ = false;
  const supply::Context* context_ = nullptr;
  Toolchain toolchain_{};
  supply::Layer layer_;
};

}  // namespace

std::unique_ptr<Project> open_cargo_project(const Ecosystem& ecosystem, source::Tree tree, const Commands& commands) {
  return std::make_unique<CargoProject>(ecosystem, std::move(tree), commands);
}

}  // namespace proofgate::ecosystems::rust
