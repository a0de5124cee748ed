#pragma once

#include "evidence/observations.hpp"
#include "evidence/report.hpp"

namespace proofgate::evidence {

// What two finished runs of one commit say together.
struct Reproduction {
  // The reports' own verdict when they agree, and INCONCLUSIVE otherwise.
  Verdict verdict = Verdict::inconclusive;
  std::optional<std::string> reason_code;
  bool consistent = false;
  // The wire contract's `comparison`: null when a run has no report, or was cancelled.
  Json comparison;
};

// Compares the runtime, verdict, outcomes and artifacts. Times and output text may differ.
Reproduction judge_reproduction(const std::optional<Report>& baseline, const std::optional<Report>& candidate);

// A file that the two builds did not write alike. A side that lacks the file has no hash.
struct FileDifference {
  std::string path;
  std::optional<std::string> baseline_sha256;
  std::optional<std::string> candidate_sha256;
};

// By path.
std::vector<FileDifference> differing_files(const Observations& baseline, const Observations& candidate);

}  // namespace proofgate::evidence
