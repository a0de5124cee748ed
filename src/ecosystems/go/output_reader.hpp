#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::go {

// Notes what a build or a test lacked in the sandbox.
std::unique_ptr<OutputReader> make_output_reader(evidence::Observations& observations);

}  // namespace proofgate::ecosystems::go
