#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json_reader.hpp"

namespace proofgate::evidence {

enum class FindingCode { network_attempted, browser_missing, program_missing, dependency_script_failed, no_tests_ran };
constexpr auto enum_names(FindingCode) {
  return std::array{"NETWORK_ATTEMPTED", "BROWSER_MISSING", "PROGRAM_MISSING", "DEPENDENCY_SCRIPT_FAILED",
                    "NO_TESTS_RAN"};
}

// Explains a verdict, and never changes it.
struct Finding {
  FindingCode code;
  // Host names, programs or packages.
  std::vector<std::string> subjects;

  std::string message() const;
};

struct TestCounts {
  std::int64_t passed = 0;
  std::int64_t failed = 0;
  std::int64_t skipped = 0;

  bool operator==(const TestCounts&) const = default;
  std::string text() const;
};

// What a run saw beyond its report. A receipt's payload has no room for it.
struct Observations {
  std::vector<Finding> findings;
  std::optional<TestCounts> tests;
  // The path and SHA-256 of each file that the build wrote.
  std::map<std::string, std::string> build_output;

  // Keeps one finding a code, with a bounded list of distinct subjects.
  void note(FindingCode code, std::string_view subject = {});
};

Json test_counts_json(const std::optional<TestCounts>& tests);
Json observations_json(const Observations& observations);
Observations read_observations(const base::JsonReader& json);

}  // namespace proofgate::evidence
