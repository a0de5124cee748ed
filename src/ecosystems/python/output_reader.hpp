#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::python {

std::unique_ptr<OutputReader> make_output_reader(const source::Tree& tree, evidence::Observations& observations);

}  // namespace proofgate::ecosystems::python
