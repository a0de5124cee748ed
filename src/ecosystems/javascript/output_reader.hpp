#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::javascript {

// Adds up the summaries of node:test, TAP, Vitest, Jest, Mocha and AVA, and notes the names of failed tests and
// a missing browser or program.
std::unique_ptr<OutputReader> make_output_reader(evidence::Observations& observations);

}  // namespace proofgate::ecosystems::javascript
