#include "ecosystems/commands/commands.hpp"

#include "base/text.hpp"
#include "ecosystems/commands/discovery.hpp"
#include "ecosystems/commands/skill.hpp"
#include "ecosystems/commands/test_suite.hpp"
#include "evidence/reason.hpp"
#include "supply/system.hpp"

namespace proofgate::ecosystems::commands {
namespace {

// What a shell exits with when it finds no such program.
constexpr int k_program_not_found = 127;

std::optional<std::string> unless_blank(const std::optional<std::string>& command) {
  return base::trim(command.value_or("")).empty() ? std::nullopt : command;
}

class NoReader final : public OutputReader {
  void read_line(std::string_view /*line*/) override {}
};

class CommandsProject final : public Project {
 public:
  CommandsProject(source::Tree tree, Commands commands) : tree_(std::move(tree)), commands_(std::move(commands)) {}

  Inspection inspection() const override {
    return {unless_blank(commands_.build),
            unless_blank(commands_.test),
            {{"Tools", "the system's own, with no downloads"}}};
  }

  TestGraft take_tests_from(const source::Tree& other) override {
    return from_top(plan_test_graft(tree_, other, commands_), tree_.folder());
  }

  Runtime provide_runtime(const supply::Context& context) override {
    secrets_ = context.secrets;
    return {supply::runtime_digest("", context.cache), "The system's own tools"};
  }

  Installation provide_dependencies() override {
    return {.layout = {.secrets = secrets_}, .description = "Nothing is downloaded."};
  }

  std::vector<Script> scripts(Phase phase) const override {
    if (phase != Phase::build && phase != Phase::test) return {};
    const auto command = unless_blank(phase == Phase::build ? commands_.build : commands_.test);
    if (!command) return {};
    base::Environment environment = commands_.environment;
    environment.insert(skill().environment.begin(), skill().environment.end());
    return {{source::folder_text(tree_.folder()),
             fmt::format("{}: {}", phase == Phase::build ? "build" : "test", *command),
             {{"/bin/sh", "-c", "--", *command}, std::move(environment), tree_.folder()}}};
  }

  void require_tools_of(const Script& script, int exit_code) const override {
    if (exit_code != k_program_not_found) return;
    throw evidence::Inconclusive(
        evidence::Reason::build_tools_missing,
        "\"{}\" calls a program that is not in {}; the log names it. Install it there, or mend the recipe.",
        base::head(script.title, 200), sandbox::k_system_path);
  }

  std::unique_ptr<OutputReader> output_reader(evidence::Observations& /*observations*/) const override {
    return std::make_unique<NoReader>();
  }

  bool is_tool_cache(std::string_view path) const override { return RE2::PartialMatch(path, skill().tool_cache); }
  bool leads_to_test_runner(std::string_view /*path*/) const override { return false; }
  bool configures_tests(std::string_view path) const override {
    return RE2::PartialMatch(path, skill().test_configuration);
  }
  // What a build writes among the tests is as likely the compiled tests themselves.
  bool is_stray_test_file(const std::string& path) const override { return configures_tests(path); }

 private:
  source::Tree tree_;
  Commands commands_;
  std::vector<fs::path> secrets_;
};

class SystemCommands final : public Ecosystem {
 public:
  std::string name() const override { return skill().file.skill.name; }
  const SkillFile& skill_file() const override { return skill().file; }
  bool needs_commands() const override { return true; }

  std::vector<Found> discover(const source::Tree& tree) const override { return discover_projects(tree); }

  std::unique_ptr<Project> open(source::Tree tree, const Commands& commands) const override {
    return std::make_unique<CommandsProject>(std::move(tree), commands);
  }

  evidence::TestSuite test_suite(const source::Tree& tree, const Commands& commands) const override {
    return find_test_suite(tree, commands);
  }
};

}  // namespace

const Ecosystem& ecosystem() {
  static const SystemCommands instance;
  return instance;
}

}  // namespace proofgate::ecosystems::commands
