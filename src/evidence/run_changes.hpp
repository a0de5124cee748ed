#pragma once

#include "evidence/observations.hpp"

namespace proofgate::evidence {

struct Failure {
  std::string check;
  // Absent where the whole check stands for it.
  std::optional<std::string> test;

  auto operator<=>(const Failure&) const = default;
};

// What changed between two runs. Unlike a Comparison, it holds whether or not their receipts are compatible.
struct RunChanges {
  // Weakened tests, and the candidate's findings whose code the baseline lacks.
  std::vector<Finding> findings;
  // False when a run has no record of its test files, so that no finding says nothing about them.
  bool tests_compared = false;
  std::vector<Failure> failed_before;
  std::vector<Failure> newly_failed;
  std::vector<Failure> no_longer_failed;

  // It comes before any finding: weakened tests may hide a failure, and this one is there to see.
  bool has_regressed() const { return !newly_failed.empty(); }
};

struct ObservedRun {
  const std::optional<Report>& report;
  const Observations& observations;
};

RunChanges changes_between(const ObservedRun& baseline, const ObservedRun& candidate);
Json run_changes_json(const RunChanges& changes);

}  // namespace proofgate::evidence
