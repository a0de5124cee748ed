#pragma once

#include "ecosystems/skill.hpp"

namespace proofgate::ecosystems {

// What the projects of all ecosystems with a PatternSkill do alike.
class PatternProject : public Project {
 public:
  PatternProject(const Ecosystem& ecosystem, const PatternSkill& skill, source::Tree tree, Commands commands);

  Inspection inspection() const override;
  void prepare_trial(const evidence::Trial& trial) override { trial_ = trial; }
  TestGraft take_tests_from(const source::Tree& other) override;
  std::vector<Script> scripts(Phase phase) const override;
  void require_tools_of(const Script& script, int exit_code) const override;
  std::unique_ptr<OutputReader> output_reader(evidence::Observations& observations) const override;
  bool is_tool_cache(std::string_view path) const override;
  bool leads_to_test_runner(std::string_view /*path*/) const override { return false; }
  bool configures_tests(std::string_view path) const override;
  // What a build writes among the tests is as likely the compiled tests themselves.
  bool is_stray_test_file(const std::string& path) const override { return configures_tests(path); }

 protected:
  // The shell command for a phase where the recipe gives none.
  virtual std::optional<std::string> own_command(Phase /*phase*/) const { return std::nullopt; }
  // Beside the skill's and the recipe's, which come before them.
  virtual base::Environment variables(Phase /*phase*/) const { return {}; }
  // For an inspection.
  virtual std::vector<std::pair<std::string, std::string>> facts() const = 0;

  const source::Tree& tree() const { return tree_; }
  const Commands& commands() const { return commands_; }
  const std::optional<evidence::Trial>& trial() const { return trial_; }

 private:
  std::optional<std::string> command(Phase phase) const;

  const Ecosystem& ecosystem_;
  const PatternSkill& skill_;
  source::Tree tree_;
  Commands commands_;
  std::optional<evidence::Trial> trial_;
};

}  // namespace proofgate::ecosystems
