#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "evidence/conditions.hpp"
#include "evidence/report.hpp"
#include "evidence/test_suite.hpp"

namespace proofgate::evidence {

enum class FindingCode {
  network_attempted,
  browser_missing,
  program_missing,
  dependency_script_failed,
  no_tests_ran,
  coverage_too_low,
  tests_removed,
  tests_skipped,
  tests_modified,
  test_script_changed,
  test_config_changed,
  test_runner_changed,
  projects_not_run,
  settings_dropped,
  rename_refused,
  dependencies_unpinned,
  service_missing,
  service_unsupported,
  docker_needed,
  module_missing,
};
constexpr auto enum_names(FindingCode) {
  return std::array{
      "NETWORK_ATTEMPTED", "BROWSER_MISSING",     "PROGRAM_MISSING",     "DEPENDENCY_SCRIPT_FAILED",
      "NO_TESTS_RAN",      "COVERAGE_TOO_LOW",    "TESTS_REMOVED",       "TESTS_SKIPPED",
      "TESTS_MODIFIED",    "TEST_SCRIPT_CHANGED", "TEST_CONFIG_CHANGED", "TEST_RUNNER_CHANGED",
      "PROJECTS_NOT_RUN",  "SETTINGS_DROPPED",    "RENAME_REFUSED",      "DEPENDENCIES_UNPINNED",
      "SERVICE_MISSING",   "SERVICE_UNSUPPORTED", "DOCKER_NEEDED",       "MODULE_MISSING",
  };
}

// Whether it says that tests may ask less than they did.
constexpr bool is_weakening(FindingCode code) {
  return code >= FindingCode::tests_removed && code <= FindingCode::test_runner_changed;
}

// As a subject of BROWSER_MISSING.
constexpr const char* k_offered_browser = "Chromium";

// Explains a verdict, and never changes it.
struct Finding {
  FindingCode code;
  // Host names, programs, packages or files.
  std::vector<std::string> subjects;

  std::string message() const;
};

struct TestCounts {
  std::int64_t passed = 0;
  std::int64_t failed = 0;
  std::int64_t skipped = 0;

  bool operator==(const TestCounts&) const = default;
  TestCounts& operator+=(const TestCounts& more);
  std::int64_t ran() const { return passed + failed; }
  std::string text() const;
};

// From the summary of the check `tests-counted`.
std::optional<TestCounts> signed_test_counts(const Report& report);
// How many must pass when other code is run against this run's tests: those that passed, and those that made it fail.
std::optional<std::int64_t> tests_to_pass(const Report& report);

// The verdict that shipping, a run's standing and `check --commit` go by. Release 0.1.0 signed PASS beside failed tests
// when the script exited 0: such a receipt is genuine, and stands as INCONCLUSIVE.
Verdict standing_verdict(const Report& report);

// Where counts and names came from: the test runners' own reports, what the scripts printed, or some of each.
enum class TestSource { report, text, mixed };
constexpr auto enum_names(TestSource) { return std::array{"report", "text", "mixed"}; }

struct TestFailure {
  // With its suites.
  std::string name;
  // Either may be empty.
  std::string file;
  std::string message;
};

// What a run saw beyond its report. A receipt's payload has no room for it.
struct Observations {
  std::vector<Finding> findings;
  std::optional<TestCounts> tests;
  // The path and SHA-256 of each file that the build wrote.
  std::map<std::string, std::string> build_output;
  std::optional<TestSource> test_source;
  // One name for each failure: where two would share it, the file or a number is added.
  std::set<std::string> failed_tests;
  // The first of them, to show.
  std::vector<TestFailure> failures;
  // The commit's own, even where another commit's were run. Absent for a run that a server or an old release made.
  std::optional<TestSuite> test_suite;
  Conditions conditions;
  // When the run read its commit, its ref on GitHub was at that commit.
  bool was_tip = false;

  // Keeps one finding a code, with a bounded list of distinct subjects.
  void note(FindingCode code, std::string_view subject = {});
  void note(const Finding& finding);
};

Json finding_codes_json(const std::vector<Finding>& findings);
Json finding_details_json(const std::vector<Finding>& findings);
Json test_counts_json(const std::optional<TestCounts>& tests);
// Adds `tests`, `testsSource`, `failedTests` and `failures`.
void add_test_members(const Observations& observations, Json& json);
void read_test_members(const base::JsonReader& json, Observations& observations);
Json observations_json(const Observations& observations);
Observations read_observations(const base::JsonReader& json);

}  // namespace proofgate::evidence
