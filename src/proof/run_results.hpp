#pragma once

#include "proof/proof.hpp"
#include "results/test_result.hpp"

namespace proofgate::proof {

using Files = std::set<std::string>;

// The paths that differ between the base and the change.
struct Changes {
  Files paths;
  // Those among them that only one commit has.
  Files added;
  Files removed;
};

// They have no file, and stand in the lists for what has no name of its own.
constexpr const char* k_build_name = "(the build)";
constexpr const char* k_script_name = "(the test script)";
constexpr const char* k_runner_name = "(the test runner)";
constexpr const char* k_unnamed_name = "(tests that only a summary counted)";

struct TestId {
  std::string file;
  std::string name;

  auto operator<=>(const TestId&) const = default;
};

// Of the tests that share a file and a name.
struct Tally : evidence::TestCounts {
  // Of the first failure.
  std::string message;
};

// Only `failed` blames the test script, and `stopped` is a run that shows nothing.
enum class Ending { passed, failed, unbuilt, stopped };

// One run, test by test.
struct RunResults {
  Ending ending = Ending::passed;
  // Of the check that ended it badly.
  std::string reason_code;
  std::string summary;
  std::map<TestId, Tally> tests;
  evidence::Observations observations;
  // It failed before any test had a result.
  bool has_crashed = false;

  void add(const results::TestResult& result);
  // After the last result. Adds the tests that were only counted, and a failure that no test accounts for.
  void complete();

  // All zero for a test that it does not have.
  const Tally& of(const TestId& id) const;
  bool has(const TestId& id) const { return tests.contains(id); }
  // Without the build and the script.
  evidence::TestCounts counts() const;
  Files files() const;
  // False for what runners report in a test's place: a file or a package that cannot be loaded, a suite or a hook.
  bool is_test(const TestId& id) const;
  std::vector<std::string> subjects_of(evidence::FindingCode code) const;

  // With the results of those files from a run that selected them.
  RunResults overlaid(const RunResults& selected, const Files& files) const;
};

RunResults results_of(const evidence::Report& report, const evidence::Observations& observations,
                      std::string_view listing);

}  // namespace proofgate::proof
