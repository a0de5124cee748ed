#pragma once

#include "results/collection.hpp"
#include "runner/transcript.hpp"

namespace proofgate::runner {

// The results of a run's test scripts.
class TestTally {
 public:
  explicit TestTally(Transcript& transcript) : transcript_(transcript) {}

  void begin_project(std::size_t place) { collection_.begin_project(place); }
  // Runs a test script, and adds the reports that it leaves and the results that the project reads in its output. Only
  // where there are neither is its output searched for summaries.
  int record(sandbox::Sandbox& sandbox, sandbox::Job job, const ecosystems::Project& project,
             ecosystems::OutputReader& reader, const base::Deadline& deadline);

  void describe(evidence::Observations& observations) const { collection_.describe(observations); }
  // Returns the results as they are stored, and adds their hash to the report if there are any.
  std::string seal(evidence::Report& report);

 private:
  Transcript& transcript_;
  results::Collection collection_;
};

// Why a script that exited 0 gets no PASS.
std::string ignored_failures_text(std::int64_t failed, const evidence::Observations& observations);

}  // namespace proofgate::runner
