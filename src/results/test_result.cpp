#include "results/test_result.hpp"

#include <cmath>

namespace proofgate::results {

void count(Outcome outcome, evidence::TestCounts& counts) {
  if (outcome == Outcome::passed) ++counts.passed;
  if (outcome == Outcome::failed) ++counts.failed;
  if (outcome == Outcome::skipped) ++counts.skipped;
}

std::optional<std::int64_t> whole_milliseconds(std::optional<double> milliseconds) {
  if (milliseconds && *milliseconds >= 0 && *milliseconds < 1e12) return std::llround(*milliseconds);
  return std::nullopt;
}

}  // namespace proofgate::results
