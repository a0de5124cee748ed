#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::javascript {

constexpr const char* k_ecosystem_name = "javascript";

// The package at the top, and each other that is no workspace and has something to run.
std::vector<Found> discover_projects(const source::Tree& tree);

}  // namespace proofgate::ecosystems::javascript
