#pragma once

#include "proof/run_results.hpp"

// What two runs say beside each other, before any test is run again.

namespace proofgate::proof {

// From tests to the messages of their failures.
using Suspects = std::map<TestId, std::string>;

// Those that fail more often than in `other`, where a failure may have another name or file.
Suspects failures_beyond(const RunResults& run, const RunResults& other);

// Those that ran in `before`, and that `after` skips or lacks. Code may make up the names of tests, so one that is
// missing is made up for by a new one of its name or its file.
Suspects lost_tests(const RunResults& before, const RunResults& after);

// Those that passed in `before`, and that a failure which is no test's kept from running in `after`.
Suspects blocked_tests(const RunResults& before, const RunResults& after);

// The paths whose part in testing differs. A path is empty for what belongs to no file.
Files changed_test_files(const RunResults& base, const RunResults& change);

// Whether all that the change does to the testing is to add tests to files that have results. A script that then fails
// without them misses them, as a coverage tool or a linter may.
bool only_adds_tests(const RunResults& base, const RunResults& change);
bool misses_coverage(const RunResults& run);

// What the change's scripts or dependencies do to the test runner, and the base's do not. A new version is not among
// them.
std::vector<std::string> runner_tampering(const RunResults& base, const RunResults& change);
// Whether the change's scripts rewrite tests or their configuration, as the base's do not.
bool rewrites_tests(const RunResults& base, const RunResults& change);
// Whether two builds of the same tests wrote them differently.
bool compiles_tests_differently(const RunResults& base, const RunResults& other);

// The names of the packages that only the change installs, beside a run of the base's code.
std::set<std::string> new_packages(const RunResults& base, const RunResults& change);

}  // namespace proofgate::proof
