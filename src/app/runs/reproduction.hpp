#pragma once

#include "evidence/reproducibility.hpp"
#include "store/run.hpp"

namespace proofgate::app {

// Two runs of one request. Each has a sandbox of its own, and all they share is read-only.
struct ReproductionJob {
  std::string id;
  store::Run baseline;
  store::Run candidate;

  // Nothing until both runs have ended.
  std::optional<evidence::Reproduction> result() const;
  // None unless both runs have a report.
  std::vector<evidence::FileDifference> differing_files() const;
};

Json job_json(const ReproductionJob& job);
Json differing_files_json(const std::vector<evidence::FileDifference>& differences);

}  // namespace proofgate::app
