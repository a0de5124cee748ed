#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::javascript {

constexpr const char* k_ecosystem_name = "javascript";

// For Yarn, Bun and projects with no lockfile, none of which contract 1.0 knows.
const SkillFile& later_skill_file();

// The package at the top, and each other that is no workspace and has something to run.
std::vector<Found> discover_projects(const source::Tree& tree);

}  // namespace proofgate::ecosystems::javascript
