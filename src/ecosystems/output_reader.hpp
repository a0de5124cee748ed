#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems {

// Notes what a script says it lacked: a program, a browser, a database, Docker, or coverage.
std::unique_ptr<OutputReader> make_output_reader(evidence::Observations& observations);

}  // namespace proofgate::ecosystems
