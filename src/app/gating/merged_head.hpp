#pragma once

#include "guard/screening.hpp"
#include "runner/verification.hpp"

namespace proofgate::app {

// The commit that merging a pull request would ship.
struct MergedHead {
  // Empty when it could not be learnt.
  std::string commit;
  // Why it is not known, or why GitHub might merge another one, with the next step.
  std::string doubt;
  // The arguments of `proofgate verify` for it.
  std::string source;
};

// From the command where GitHub enforces that, and else from GitHub's refs. Never from a local ref, which may be stale.
MergedHead find_merged_head(const guard::Shipment& merge, const runner::Host& host, const base::Deadline& deadline);

}  // namespace proofgate::app
