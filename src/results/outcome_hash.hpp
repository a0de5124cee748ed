#pragma once

#include "base/hash.hpp"
#include "evidence/report.hpp"

namespace proofgate::results {

// What a receipt signs of its results: the SHA-256 of their sorted JSON lines without durations and messages, which
// differ from run to run. What is left of each line is canonical JSON.
class OutcomeHash {
 public:
  // Takes whole lines.
  OutcomeHash& add(std::string_view lines);
  std::string finish();

 private:
  base::Hasher hasher_{base::HashAlgorithm::sha256};
};

// Nothing for an empty listing.
std::optional<evidence::Artifact> outcome_artifact(std::string_view listing);
std::optional<std::string> signed_outcome_hash(const evidence::Report& report);

}  // namespace proofgate::results
