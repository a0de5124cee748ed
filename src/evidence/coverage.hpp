#pragma once

#include "evidence/contract.hpp"

namespace proofgate::evidence {

// A run's unsigned `verification`: its contract, what the report shows for each clause, and advice once the run
// has a verdict. A run that ended without a report has a verdict all the same.
Json verification_json(const Contract& contract, const std::optional<Report>& report, std::optional<Verdict> verdict);

}  // namespace proofgate::evidence
