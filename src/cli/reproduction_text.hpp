#pragma once

#include "app/runs/reproduction.hpp"
#include "cli/command.hpp"

namespace proofgate::cli {

// Prints a job whose runs have both ended, and returns the exit code for its verdict.
ExitCode report_reproduction(const app::ReproductionJob& job, const std::vector<evidence::FileDifference>& files,
                             bool as_json);

}  // namespace proofgate::cli
