#include "ecosystems/pattern_project.hpp"

#include "base/text.hpp"
#include "ecosystems/output_reader.hpp"
#include "ecosystems/test_suite.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems {
namespace {

// What a shell exits with when it finds no such program.
constexpr int k_program_not_found = 127;

}  // namespace

PatternProject::PatternProject(const Ecosystem& ecosystem, const PatternSkill& skill, source::Tree tree,
                               Commands commands)
    : ecosystem_(ecosystem), skill_(skill), tree_(std::move(tree)), commands_(std::move(commands)) {}

std::optional<std::string> PatternProject::command(Phase phase) const {
  const auto& given = phase == Phase::build ? commands_.build : commands_.test;
  if (!given || (phase != Phase::build && phase != Phase::test)) return own_command(phase);
  return base::trim(*given).empty() ? std::nullopt : given;
}

Inspection PatternProject::inspection() const { return {command(Phase::build), command(Phase::test), facts()}; }

TestGraft PatternProject::take_tests_from(const source::Tree& other) {
  return from_top(
      graft_whole_files(ecosystem_.test_suite(tree_, commands_), ecosystem_.test_suite(other, commands_), tree_, other),
      tree_.folder());
}

std::vector<Script> PatternProject::scripts(Phase phase) const {
  const auto text = command(phase);
  if (!text) return {};
  base::Environment environment = commands_.environment;
  environment.insert(skill_.environment.begin(), skill_.environment.end());
  environment.merge(variables(phase));
  constexpr std::array k_phase_names{"dependencies", "install", "build", "test"};
  return {{source::folder_text(tree_.folder()),
           fmt::format("{}: {}", k_phase_names.at(static_cast<std::size_t>(phase)), *text),
           {{"/bin/sh", "-c", "--", *text}, std::move(environment), tree_.folder()}}};
}

void PatternProject::require_tools_of(const Script& script, int exit_code) const {
  if (exit_code != k_program_not_found) return;
  throw evidence::Inconclusive(
      evidence::Reason::build_tools_missing,
      "\"{}\" calls a program that is not in {}; the log names it. Install it there, or mend the recipe.",
      base::head(script.title, 200), sandbox::k_system_path);
}

std::unique_ptr<OutputReader> PatternProject::output_reader(evidence::Observations& observations) const {
  return make_output_reader(observations);
}

bool PatternProject::is_tool_cache(std::string_view path) const { return RE2::PartialMatch(path, skill_.tool_cache); }

bool PatternProject::configures_tests(std::string_view path) const {
  return RE2::PartialMatch(path, skill_.test_configuration);
}

}  // namespace proofgate::ecosystems
