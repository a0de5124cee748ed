#pragma once

#include <set>

#include "evidence/report.hpp"

namespace proofgate::evidence {

// How a run for a proof differs from an ordinary one. Each goes on after a failure, so that no test hides behind
// another.
struct Trial {
  // The only test files whose results are wanted, from the commit's top. Empty for all.
  std::set<std::string> files;
  // The build scripts are those of the commit that the tests come from.
  bool takes_build = false;

  // Such a run is never a PASS.
  bool is_partial() const { return !files.empty() || takes_build; }
};

Json trial_json(const Trial& trial);
Trial read_trial(const base::JsonReader& json);

// What a report signs of it, unless that is a PASS: a run in which nothing failed is an ordinary one.
Artifact trial_artifact(const Trial& trial);
bool is_result_of(const Report& report, const Trial& trial);

}  // namespace proofgate::evidence
