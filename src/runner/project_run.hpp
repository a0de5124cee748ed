#pragma once

#include "runner/build_output.hpp"
#include "runner/checklist.hpp"
#include "runner/test_tally.hpp"
#include "supply/browser/browser.hpp"
#include "supply/services/services.hpp"

namespace proofgate::runner {

// What the projects of one run share. Counts, findings and build output add up in `observations`.
struct RunRecord {
  Checklist& checks;
  Transcript& transcript;
  TestTally& tally;
  evidence::Report& report;
  evidence::Observations& observations;
};

struct BorrowedTests {
  const source::Tree& tree;
  ecosystems::TestGraft graft;
};

// Installs, builds and tests one project, in a sandbox of its own that holds the whole commit.
class ProjectRun {
 public:
  ProjectRun(ecosystems::Project& project, const std::set<std::string>& services, const source::Tree& tree,
             const BorrowedTests* borrowed, const supply::Context& context, RunRecord record)
      : project_(project),
        tree_(tree),
        borrowed_(borrowed),
        context_(context),
        record_(record),
        services_(services, context) {}
  ProjectRun(const ProjectRun&) = delete;
  ProjectRun& operator=(const ProjectRun&) = delete;
  ~ProjectRun();

  // False when a script or a test failed. Throws evidence::Inconclusive.
  bool execute(bool tests_go_on) {
    tests_go_on_ = tests_go_on;
    return install() && build() && test();
  }

 private:
  // How the scripts of one phase ended.
  struct PhaseResult {
    // Absent when the phase has no script.
    std::optional<int> exit_code;
    // The scripts that ran, and the end of the last one's output.
    std::string summary;
    // Of the script that decided.
    sandbox::Job job;

    bool failed() const { return exit_code.value_or(0) != 0; }
    evidence::Outcome outcome() const;
  };

  bool install();
  bool build();
  bool test();
  // With the variables of the services and the browser.
  std::vector<ecosystems::Script> scripts_of(ecosystems::Phase phase) const;
  void run_dependency_scripts();
  // The first script that fails decides.
  PhaseResult run_phase(ecosystems::Phase phase);
  int run_script(const ecosystems::Script& script, ecosystems::Phase phase);
  void require_browser() const;
  void note_control(evidence::Control control, const char* check_id);

  ecosystems::Project& project_;
  const source::Tree& tree_;
  const BorrowedTests* borrowed_;
  const supply::Context& context_;
  RunRecord record_;
  supply::Services services_;
  supply::Browser browser_;
  std::optional<sandbox::Sandbox> sandbox_;
  std::optional<BuildOutputWatch> build_output_;
  WorkChanges changes_;
  bool has_built_ = false;
  // After a test script has failed.
  bool tests_go_on_ = false;
};

}  // namespace proofgate::runner
