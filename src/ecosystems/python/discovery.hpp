#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::python {

std::vector<Found> discover_projects(const source::Tree& tree);

}  // namespace proofgate::ecosystems::python
