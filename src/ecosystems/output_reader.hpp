#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems {

// Notes what a script says it lacked: a program, a browser, a database, Docker, or coverage. `read_own` then gets the
// start of each line, for what only one ecosystem's tools say.
std::unique_ptr<OutputReader> make_output_reader(evidence::Observations& observations,
                                                 std::function<void(std::string_view)> read_own = nullptr);

}  // namespace proofgate::ecosystems
