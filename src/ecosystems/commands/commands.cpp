#include "ecosystems/commands/commands.hpp"

#include "ecosystems/commands/discovery.hpp"
#include "ecosystems/commands/skill.hpp"
#include "ecosystems/pattern_project.hpp"
#include "ecosystems/test_suite.hpp"
#include "supply/system.hpp"

namespace proofgate::ecosystems::commands {
namespace {

class CommandsProject final : public PatternProject {
 public:
  using PatternProject::PatternProject;

  Runtime provide_runtime(const supply::Context& context) override {
    secrets_ = context.secrets;
    return {supply::runtime_digest("", context.cache), "The system's own tools"};
  }

  Installation provide_dependencies() override {
    return {.layout = {.secrets = secrets_}, .description = "Nothing is downloaded."};
  }

 private:
  std::vector<std::pair<std::string, std::string>> facts() const override {
    return {{"Tools", "the system's own, with no downloads"}};
  }

  std::vector<fs::path> secrets_;
};

class SystemCommands final : public Ecosystem {
 public:
  std::string name() const override { return skill().file.skill.name; }
  const SkillFile& skill_file() const override { return skill().file; }
  bool needs_commands() const override { return true; }

  std::vector<Found> discover(const source::Tree& tree) const override { return discover_projects(tree); }

  std::unique_ptr<Project> open(source::Tree tree, const Commands& commands) const override {
    return std::make_unique<CommandsProject>(*this, skill(), std::move(tree), commands);
  }

  evidence::TestSuite test_suite(const source::Tree& tree, const Commands& commands) const override {
    return find_test_suite(tree, commands, skill());
  }
};

}  // namespace

const Ecosystem& ecosystem() {
  static const SystemCommands instance;
  return instance;
}

}  // namespace proofgate::ecosystems::commands
