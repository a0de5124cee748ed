#include "ecosystems/go/go_project.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "ecosystems/go/compiled_layer.hpp"
#include "ecosystems/go/go.hpp"
#include "ecosystems/go/output_reader.hpp"
#include "ecosystems/go/skill.hpp"
#include "ecosystems/go/suite.hpp"
#include "ecosystems/go/toolchain.hpp"
#include "ecosystems/pattern_project.hpp"
#include "evidence/reason.hpp"
#include "results/go_test_reader.hpp"
#include "supply/cache_health.hpp"
#include "supply/system.hpp"

namespace proofgate::embedded {
extern const std::string_view go_wrapper;
}

namespace proofgate::ecosystems::go {
namespace {

constexpr const char* k_wrapper_folder = "/proofgate/go-wrapper";

// The flags in a command that change what dependencies compile to. None of them names a program or a file.
std::vector<std::string> compile_flags_in(const std::string& command) {
  static const RE2 flag(R"((?:^|\s)--?(?:(race|trimpath)\b|tags[= ]['"]?([\w.,]+)))");
  std::vector<std::string> flags;
  re2::StringPiece rest(command);
  for (std::string name, tags; RE2::FindAndConsume(&rest, flag, &name, &tags);)
    flags.push_back(name.empty() ? "-tags=" + tags : "-" + name);
  return flags;
}

[[noreturn]] void throw_no_c_compiler(const std::string& user) {
  throw evidence::Inconclusive(evidence::Reason::build_tools_missing,
                               "{} needs cgo, and {} has no C compiler. Run `sudo apt-get install gcc libc6-dev`, or "
                               "set CGO_ENABLED = \"0\" in the recipe's `env` to test without it.",
                               user, sandbox::k_system_path);
}

class GoProject final : public PatternProject {
 public:
  GoProject(source::Tree own_tree, const Commands& given)
      : PatternProject(ecosystem(), skill(), std::move(own_tree), given) {
    require_loadable(workspace_);
  }

  TestGraft take_tests_from(const source::Tree& other) override {
    tests_tree_ = &other.top();
    TestGraft graft = PatternProject::take_tests_from(other);
    for (const std::string& path : modules_hiding_tests(tree(), workspace_, other))
      graft.removed.insert(path_below(tree().folder(), path));
    return graft;
  }

  Runtime provide_runtime(const supply::Context& context) override {
    context_ = &context;
    tool_ = provide_go(workspace_, context);
    runtime_digest_ = supply::runtime_digest(tool_.identity, context.cache);
    return {runtime_digest_, tool_.describe()};
  }

  Installation provide_dependencies() override {
    packages_.read(tree().top(), tests_tree_ == nullptr ? tree().top() : *tests_tree_);
    const Imports imports = packages_.outside_imports();
    // Without a compiler, Go would leave those files out and say nothing.
    if (lacks_c_compiler() &&
        std::ranges::any_of(imports, [](const auto& group) { return group.second.contains("C"); }))
      throw_no_c_compiler("The module");
    const bool has_requirements = !workspace_.outside_requirements().empty();
    if (has_requirements && !workspace_.is_vendored) modules_ = provide_modules(workspace_, tool_, *context_);
    const supply::Layer* modules = modules_ ? &*modules_ : nullptr;
    compiled_ = compile_imports(imports, workspace_, tree().top(), modules, compiler(), *context_);

    Installation installation;
    compiled_.layers.back().put_under(installation.layout, *context_);
    add_go(tool_, modules, installation.layout);
    installation.layout.files[fmt::format("{}/go", k_wrapper_folder)] = embedded::go_wrapper;
    if (has_requirements) installation.dependencies = describe_modules(workspace_, modules);
    installation.description =
        fmt::format("{}, {}", count_text(installation.dependencies ? installation.dependencies->packages.size() : 0),
                    compiled_.layers.back().was_cached ? "compiled in an earlier run" : "compiled now");
    return installation;
  }

  void require_tools_of(const Script& script, int exit_code) const override {
    PatternProject::require_tools_of(script, exit_code);
    refuse_if_untidy(compiled_.checksum_complaint);
    if (lacks_c_compiler() && !compiled_.cgo_package.empty()) throw_no_c_compiler(compiled_.cgo_package);
    if (lacks_c_compiler() && base::contains(compile_flags_in(script.title), "-race")) throw_no_c_compiler("-race");
    tool_.require_whole(context_->cache);
    if (modules_) supply::require_whole(modules_->entry, context_->cache);
    supply::require_whole(compiled_.layers.back().entry, context_->cache);
  }

  std::unique_ptr<OutputReader> output_reader(evidence::Observations& observations) const override {
    return make_output_reader(observations);
  }

  std::unique_ptr<results::PrintedResultsReader> results_reader(const results::Sink& sink) const override {
    return results::make_go_test_reader(sink, [this](const std::string& package, std::string_view test) {
      const auto file = packages_.find_test(package, test);
      // A recipe's commands may generate tests.
      return file || !commands().has_command() ? file : packages_.find_test(package, "");
    });
  }

  bool is_stray_test_file(const std::string& path) const override { return path.ends_with("_test.go"); }

 private:
  std::optional<std::string> own_command(Phase phase) const override {
    // A recipe's test command may first have to make what the build needs.
    if (phase != Phase::test && (phase != Phase::build || commands().test)) return std::nullopt;
    return fmt::format("{} {}", skill().json.at(phase == Phase::test ? "test" : "build").get<std::string>(),
                       workspace_.package_patterns());
  }

  base::Environment variables(Phase phase) const override {
    base::Environment all = go_variables();
    all.merge(settings());
    if (phase == Phase::test) all["PATH"] = fmt::format("{}:{}", k_wrapper_folder, all["PATH"]);
    // A command's own -run, or a recipe's GOFLAGS, comes first. The kernel takes no variable of any length.
    constexpr std::size_t k_max_selected_tests = 500;
    const auto selected =
        phase == Phase::test && trial() ? packages_.tests_in(trial()->files) : std::set<std::string>();
    if (!selected.empty() && selected.size() <= k_max_selected_tests)
      all["GOFLAGS"] += fmt::format(" -run=^({})$", fmt::join(selected, "|"));
    if (!workspace_.work_file && is_below_a_workspace()) all["GOWORK"] = "off";
    return all;
  }

  std::vector<std::pair<std::string, std::string>> facts() const override {
    std::vector<std::string> names;
    names.reserve(workspace_.main_modules.size());
    for (const auto& [folder, module] : workspace_.main_modules) names.push_back(module.module);
    return {{"Modules", fmt::format("{}", fmt::join(names, ", "))},
            {"Go", toolchain_pin(workspace_).origin},
            {"Dependencies", count_text(workspace_.outside_requirements().size())}};
  }

  std::string count_text(std::size_t modules) const {
    return fmt::format("{} module{}{}", modules, modules == 1 ? "" : "s", workspace_.is_vendored ? " in vendor" : "");
  }

  bool is_below_a_workspace() const {
    std::string folder = workspace_.folder;
    while (!folder.empty() && !tree().top().contains(path_below(folder, "go.work"))) folder = folder_of(folder);
    return tree().top().contains(path_below(folder, "go.work"));
  }

  std::string recipe_variable(const char* name) const {
    const auto found = commands().environment.find(name);
    return found == commands().environment.end() ? "" : found->second;
  }

  bool lacks_c_compiler() const {
    return recipe_variable("CGO_ENABLED") != "0" && !has_c_compiler(commands().environment);
  }

  // Said outright, since a packaged Go has defaults of its packager's.
  base::Environment settings() const {
    const bool has_cgo = recipe_variable("CGO_ENABLED") != "0" && !lacks_c_compiler();
    base::Environment all{{"CGO_ENABLED", has_cgo ? "1" : "0"}, {"CC", "gcc"}, {"CXX", "g++"}};
    if (std::string experiments = recipe_variable("GOEXPERIMENT"); !experiments.empty())
      all["GOEXPERIMENT"] = std::move(experiments);
    return all;
  }

  Compiler compiler() const {
    Compiler made{tool_, runtime_digest_, settings(), {}, lacks_c_compiler()};
    const Inspection planned = inspection();
    for (const auto& command : {planned.build, planned.test}) {
      std::vector<std::string> flags = compile_flags_in(recipe_variable("GOFLAGS") + " " + command.value_or(""));
      if (made.settings["CGO_ENABLED"] == "0" || !has_c_compiler()) std::erase(flags, "-race");
      if (command) made.flags.insert(std::move(flags));
    }
    if (!has_c_compiler()) made.settings["CGO_ENABLED"] = "0";
    return made;
  }

  Workspace workspace_ = read_workspace(tree());
  Packages packages_{workspace_};
  const source::Tree* tests_tree_ = nullptr;
  const supply::Context* context_ = nullptr;
  supply::Tool tool_{};
  std::string runtime_digest_;
  std::optional<supply::Layer> modules_;
  CompiledImports compiled_;
};

}  // namespace

std::unique_ptr<Project> read_go_project(source::Tree tree, const Commands& commands) {
  return std::make_unique<GoProject>(std::move(tree), commands);
}

}  // namespace proofgate::ecosystems::go
