#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::commands {

// Projects of the languages and build systems that have no ecosystem of their own.
std::vector<Found> discover_projects(const source::Tree& tree);

}  // namespace proofgate::ecosystems::commands
