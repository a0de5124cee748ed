#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::rust {

// Notes the programs, libraries and targets that a script looked for in vain.
std::unique_ptr<OutputReader> make_output_reader(evidence::Observations& observations);

}  // namespace proofgate::ecosystems::rust
