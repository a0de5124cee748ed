#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::javascript {

// Notes a missing browser or program, and a missed coverage threshold.
std::unique_ptr<OutputReader> make_output_reader(evidence::Observations& observations);

}  // namespace proofgate::ecosystems::javascript
