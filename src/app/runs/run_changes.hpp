#pragma once

#include "app/runs/run_archive.hpp"
#include "app/runs/standing.hpp"
#include "evidence/run_changes.hpp"

namespace proofgate::app {

// Weakened tests, and which failures were there before. Both hold for incompatible receipts too.
evidence::RunChanges changes_between(const store::Run& baseline, const store::Run& candidate);

// What a comparison says first. A new failure is red whatever else differs, and nothing is greener than the candidate.
struct ChangeSummary {
  std::string_view word;
  Tone tone;
  std::string headline;
  // Else their tests say nothing of each other.
  bool is_of_one_repository = true;
  bool has_changed_tests = false;
};

// Both runs need a receipt.
ChangeSummary summary_of_changes(const RunArchive& archive, const store::Run& baseline, const store::Run& candidate);

// The changes with their summary.
Json changes_json(const RunArchive& archive, const store::Run& baseline, const store::Run& candidate);

}  // namespace proofgate::app
