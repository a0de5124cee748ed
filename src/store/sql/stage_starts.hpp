#pragma once

#include "store/run.hpp"

namespace proofgate::store {

// The column `stage_starts` has a line "STAGE MILLISECONDS" for each stage that a running run has entered, in their
// order. Each project enters the last three anew, and their times add up.
StageDurations stage_durations(std::string_view stage_starts, base::Time now);

}  // namespace proofgate::store
