#include "ecosystems/python/python_project.hpp"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "ecosystems/pattern_project.hpp"
#include "ecosystems/python/output_reader.hpp"
#include "ecosystems/python/packages/backend.hpp"
#include "ecosystems/python/packages/git_wheels.hpp"
#include "ecosystems/python/packages/pins.hpp"
#include "ecosystems/python/python.hpp"
#include "ecosystems/python/python_pin.hpp"
#include "ecosystems/python/skill.hpp"
#include "ecosystems/python/suite.hpp"
#include "evidence/reason.hpp"
#include "supply/cache_health.hpp"
#include "supply/system.hpp"

namespace proofgate::ecosystems::python {
namespace {

// All that can be checked of a project without tests.
constexpr const char* k_syntax_check = "python -m compileall -q -x '/[.]|/node_modules/' .";

void require_no_cargo(const Package& package) {
  if (!package.is_installed || (!names_package(package.build.requirements, "maturin") &&
                                !names_package(package.build.requirements, "setuptools-rust")))
    return;
  throw evidence::Inconclusive(evidence::Reason::no_supported_skill,
                               "{} builds a Rust extension, which Proofgate cannot do yet. Name the commit's other "
                               "projects in .proofgate.toml to verify those.",
                               package.origin().file);
}

class PythonProject final : public PatternProject {
 public:
  PythonProject(source::Tree project_tree, const Commands& given)
      : PatternProject(ecosystem(), skill(), std::move(project_tree), given),
        manifests_(tree()),
        day_(std::chrono::floor<std::chrono::days>(tree().commit_time())),
        pin_(find_python_pin(manifests_, day_)),
        tests_(find_test_command(manifests_)) {
    find_own_needs([](Package&) {});
  }

  TestGraft take_tests_from(const source::Tree& other) override {
    Manifests others(other);
    tests_ = find_test_command(others);
    find_own_needs([](Package&) {});
    TestGraft graft = PatternProject::take_tests_from(other);
    add_settings_to_graft(tree(), other, graft);
    return graft;
  }

  Runtime provide_runtime(const supply::Context& context) override {
    const bool declares_nothing = needs_.declared.empty() && needs_.files.empty() && installed_.empty() &&
                                  std::ranges::none_of(needs_.locals, [&](const std::string& folder) {
                                    return manifests_.package(folder).has_dynamic_dependencies;
                                  });
    toolchain_.emplace(ToolchainRequest{pin_, !declares_nothing || !needs_.added.empty(),
                                        declares_nothing && commands().test.has_value()},
                       context);
    const auto& lock = manifests_.lock();
    installer_.emplace(*toolchain_, context, day_, lock ? lock->sha256 : day_text());
    installer_->with_wheels = [this](Requirements requirements) {
      return git_.provide(std::move(requirements), *installer_);
    };
    return {supply::runtime_digest(toolchain_->identity(), context.cache), toolchain_->describe()};
  }

  std::vector<evidence::Finding> findings() const override {
    if (needs_.dropped_settings.empty()) return {};
    return {
        {evidence::FindingCode::settings_dropped, {needs_.dropped_settings.begin(), needs_.dropped_settings.end()}}};
  }

  Installation provide_dependencies() override {
    find_own_needs([&](Package& package) { learn_dependencies(package, tree().top(), *installer_); });
    const Requirements found = find_pins(needs_, manifests_, day_text(), *installer_);
    const bool passed_over_date = installer_->passed_over_date();
    const Requirements pins = git_.provide(found, *installer_);
    environment_.emplace(installer_->install(pins));
    Installation installation;
    environment_->layer.put_under(installation.layout, installer_->context());
    toolchain_->add_to(installation.layout);
    evidence::Dependencies dependencies = installed_dependencies(pins);
    if (passed_over_date && !dependencies.is_pinned) dependencies.lockfile += "; in fact as of a later day";
    for (const Package* package : installed_) {
      const VirtualEnvironment& backend =
          backends_.emplace_back(installer_->install_for_build(package->build.requirements));
      dependencies.downloads.merge(backend.downloads());
      add_install_script(*package, backend.mount(std::to_string(backends_.size()), installation.layout));
    }
    installation.description = fmt::format("{} packages from {}{}", dependencies.packages.size(), dependencies.lockfile,
                                           environment_->layer.was_cached ? ", cached" : "");
    git_.sign_in(dependencies);
    if (!dependencies.downloads.empty() || !dependencies.commits.empty())
      installation.dependencies = std::move(dependencies);
    return installation;
  }

  std::vector<Script> scripts(Phase phase) const override {
    return phase == Phase::lifecycle ? install_scripts_ : PatternProject::scripts(phase);
  }

  void require_tools_of(const Script& script, int exit_code) const override {
    const base::Cache& cache = installer_->context().cache;
    supply::require_whole(environment_->layer.entry, cache);
    for (const VirtualEnvironment& backend : backends_) supply::require_whole(backend.layer.entry, cache);
    toolchain_->require_whole();
    PatternProject::require_tools_of(script, exit_code);
  }

  std::unique_ptr<OutputReader> output_reader(evidence::Observations& observations) const override {
    return make_output_reader(tree(), observations);
  }

  bool configures_tests(std::string_view path) const override {
    return source::is_within(path, tree().folder()) && !path.contains(".egg-info/") &&
           PatternProject::configures_tests(source::relative_to(path, tree().folder()));
  }

 private:
  std::string day_text() const { return fmt::format("{:%F}", std::chrono::sys_seconds(day_)); }

  void find_own_needs(const std::function<void(Package&)>& complete) {
    needs_ =
        find_needs(manifests_, tests_, commands().build.value_or("") + "\n" + commands().test.value_or(""), complete);
    installed_.clear();
    import_folders_.clear();
    for (const std::string& folder : needs_.locals) {
      const Package& package = manifests_.package(folder);
      require_no_cargo(package);
      if (package.is_installed) {
        installed_.push_back(&package);
      } else if (const std::string sources = path_below(folder, "src");
                 !tree().top().paths_in(sources).empty() && !tree().top().contains(sources + "/__init__.py")) {
        import_folders_.push_back(path_below(sandbox::k_work_folder, sources));
      } else if (folder != tree().folder()) {
        import_folders_.push_back(path_below(sandbox::k_work_folder, folder));
      }
    }
  }

  std::string manifests_text() const {
    if (manifests_.lock()) return manifests_.lock()->path;
    std::vector<std::string> paths;
    for (const char* name : {"pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "tox.ini"}) {
      if (paths.empty() && tree().contains(name)) paths.push_back(path_below(tree().folder(), name));
    }
    paths.insert(paths.end(), needs_.files.begin(), needs_.files.end());
    return paths.empty() ? "no manifest" : fmt::format("{}", fmt::join(paths, ", "));
  }

  evidence::Dependencies installed_dependencies(const Requirements& pins) const {
    const auto& lock = manifests_.lock();
    evidence::Dependencies dependencies{.lockfile = manifests_text(), .downloads = environment_->downloads()};
    for (const auto& [name, version] : environment_->packages()) {
      dependencies.packages.insert(fmt::format("{}@{}", name, version));
      const auto is_its_wheel = [&, &package = name](const Requirement& pin) {
        return pin.name == package && !pin.wheel.empty();
      };
      dependencies.is_pinned = dependencies.is_pinned &&
                               (is_pinned_by_commit(name, needs_, lock) || std::ranges::any_of(pins, is_its_wheel));
    }
    dependencies.lockfile_sha256 =
        lock && dependencies.is_pinned ? lock->sha256 : base::sha256_hex(requirement_lines(pins));
    return dependencies;
  }

  void add_install_script(const Package& package, const std::string& backend_folder) {
    sandbox::Job job = backend_job("editable", package.build, backend_folder);
    job.folder = package.folder;
    job.environment.insert(commands().environment.begin(), commands().environment.end());
    job.environment["VIRTUAL_ENV"] = k_environment_folder;
    const std::string folder = source::folder_text(package.folder);
    install_scripts_.push_back(
        {folder, fmt::format("install: {}, editable, with {}", folder, package.build.backend), std::move(job)});
  }

  std::optional<std::string> own_command(Phase phase) const override {
    if (phase == Phase::build && !tests_.text && !commands().test) return k_syntax_check;
    return phase == Phase::test ? tests_.text : std::nullopt;
  }

  base::Environment variables(Phase phase) const override {
    base::Environment variables{{"PATH", Toolchain::search_path(k_environment_folder)},
                                {"VIRTUAL_ENV", k_environment_folder},
                                {"UV_PROJECT_ENVIRONMENT", k_environment_folder}};
    if (!import_folders_.empty()) variables["PYTHONPATH"] = fmt::format("{}", fmt::join(import_folders_, ":"));
    if (phase == Phase::test) variables["PROOFGATE_WORK"] = sandbox::k_work_folder;
    if (phase == Phase::test && trial()) variables["PROOFGATE_TRIAL"] = base::dump_json(trial()->files);
    return variables;
  }

  std::vector<std::pair<std::string, std::string>> facts() const override {
    std::vector<std::pair<std::string, std::string>> facts{
        {"Python", pin_.origin},
        {"Dependencies", manifests_text() + (manifests_.lock() ? "" : ", resolved as of " + day_text())}};
    if (!needs_.extras.empty()) facts.emplace_back("Extras", fmt::format("{}", fmt::join(needs_.extras, ", ")));
    if (!needs_.groups.empty()) facts.emplace_back("Groups", fmt::format("{}", fmt::join(needs_.groups, ", ")));
    return facts;
  }

  Manifests manifests_;
  GitWheels git_{tree(), manifests_.lock()};
  std::chrono::sys_days day_;
  supply::ToolPin pin_;
  TestCommand tests_;
  Needs needs_;
  // Of the commit's own packages: those that are installed, and where the code of the others lies.
  std::vector<const Package*> installed_;
  std::vector<std::string> import_folders_;
  std::optional<Toolchain> toolchain_;
  std::optional<Installer> installer_;
  std::optional<VirtualEnvironment> environment_;
  std::vector<VirtualEnvironment> backends_;
  std::vector<Script> install_scripts_;
};

}  // namespace

std::unique_ptr<Project> read_python_project(source::Tree tree, const Commands& commands) {
  return std::make_unique<PythonProject>(std::move(tree), commands);
}

}  // namespace proofgate::ecosystems::python
