#pragma once

#include "evidence/observations.hpp"
#include "evidence/reason.hpp"
#include "evidence/trial.hpp"
#include "results/printed_results.hpp"
#include "source/tree.hpp"
#include "supply/context.hpp"

// One project of a commit, as the runner sees it. Every path here is from the commit's top.

namespace proofgate::ecosystems {

using source::file_name_of;
using source::folder_of;
using source::path_below;

// What a recipe says of a project. A command that is given stands in for the project's own, and a blank one for none.
struct Commands {
  std::optional<std::string> build;
  std::optional<std::string> test;
  base::Environment environment;
  std::set<std::string> services;

  bool has_command() const { return build || test; }
  bool changes_nothing() const { return !has_command() && environment.empty() && services.empty(); }
};

// What a run would do. Reading it runs nothing.
struct Inspection {
  // For people. Absent for a stage with nothing to run.
  std::optional<std::string> build;
  std::optional<std::string> test;
  // For people: labels, and what they say.
  std::vector<std::pair<std::string, std::string>> facts;
  // What the wire contract's inspection has for this ecosystem alone.
  Json wire_members = Json::object();
  // What contract 1.0 is told where it lacks the skill.
  evidence::Reason first_contract_refusal = evidence::Reason::no_supported_skill;
};

struct Runtime {
  std::string digest;
  std::string description;
};

// How the checkout differs from the commit.
struct CheckoutChanges {
  std::vector<std::string> omitted;
  // To their new content.
  std::map<std::string, std::string> replaced;
  std::vector<std::string> made_executable;
};

// How a checkout gets the tests of another commit.
struct TestGraft {
  // Paths in the other commit.
  std::set<std::string> taken;
  // Tests and configuration that only this commit has.
  std::set<std::string> removed;
  // To their new content.
  std::map<std::string, std::string> manifests;
};

struct Installation {
  // With the work folder as an overlay on the installed dependencies.
  sandbox::Layout layout;
  CheckoutChanges checkout;
  std::optional<evidence::Dependencies> dependencies;
  std::string description;
};

// In the order in which they run. Only a dependency's script may fail without failing the commit.
enum class Phase { dependency_scripts, lifecycle, build, test };

struct Script {
  std::string package;
  // For people: which script of which package, and its text.
  std::string title;
  sandbox::Job job;
};

// Reads one script's output. What it finds explains a verdict and never decides it.
class OutputReader {
 public:
  virtual ~OutputReader() = default;
  virtual void read_line(std::string_view line) = 0;
};

// The same, with paths that started in the folder.
CheckoutChanges from_top(const CheckoutChanges& changes, const std::string& folder);
TestGraft from_top(const TestGraft& graft, const std::string& folder);

// Call these in the order in which they stand. Failures are evidence::Inconclusive.
class Project {
 public:
  virtual ~Project() = default;

  virtual Inspection inspection() const = 0;
  // For a proof. Where it is safe, the test runner then goes on after a failure and leaves out the files that are not
  // wanted.
  virtual void prepare_trial(const evidence::Trial& /*trial*/) {}
  // `other` starts in the project's folder. From here on, scripts() gives the other commit's test scripts.
  virtual TestGraft take_tests_from(const source::Tree& other) = 0;
  // The project keeps using the context.
  virtual Runtime provide_runtime(const supply::Context& context) = 0;
  // Where the run will differ from one with the project's own tools.
  virtual std::vector<evidence::Finding> findings() const { return {}; }
  virtual Installation provide_dependencies() = 0;
  virtual std::vector<Script> scripts(Phase phase) const = 0;

  // Throws if a script that failed may have lacked a tool that is ours to supply, or met a damaged one.
  virtual void require_tools_of(const Script& script, int exit_code) const = 0;
  virtual std::unique_ptr<OutputReader> output_reader(evidence::Observations& observations) const = 0;
  // For one test script. What it reads counts beside the reports that the script leaves.
  virtual std::unique_ptr<results::PrintedResultsReader> results_reader(const results::Sink& /*sink*/) const {
    return nullptr;
  }
  virtual bool is_tool_cache(std::string_view path) const = 0;
  // Of a path in a tool cache: whether it is, or leads to, a part of the test runner.
  virtual bool leads_to_test_runner(std::string_view path) const = 0;
  // Both are of a new file that a script wrote. The second asks whether it would join the tests that were taken.
  virtual bool configures_tests(std::string_view path) const = 0;
  virtual bool is_stray_test_file(const std::string& path) const = 0;
};

}  // namespace proofgate::ecosystems
