#pragma once

#include "evidence/run_changes.hpp"
#include "store/run.hpp"

namespace proofgate::app {

// Weakened tests, and which failures were there before. Both hold for incompatible receipts too.
inline evidence::RunChanges changes_between(const store::Run& baseline, const store::Run& candidate) {
  return evidence::changes_between({baseline.report, baseline.observations},
                                   {candidate.report, candidate.observations});
}

inline Json changes_json(const store::Run& baseline, const store::Run& candidate) {
  return evidence::run_changes_json(changes_between(baseline, candidate));
}

}  // namespace proofgate::app
