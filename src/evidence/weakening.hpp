#pragma once

#include "evidence/observations.hpp"

namespace proofgate::evidence {

// How the candidate's tests may ask less than the baseline's, in the order of the codes. Tests that were only added
// give no finding.
std::vector<Finding> weakenings(const TestSuite& baseline, const TestSuite& candidate);

}  // namespace proofgate::evidence
