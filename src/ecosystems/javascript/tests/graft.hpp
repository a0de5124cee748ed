#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::javascript {

// The manifests keep the commit's own dependencies, entry points and build, and get the other's scripts and settings.
TestGraft plan_test_graft(const source::Tree& commit, const source::Tree& other, const Commands& commands = {},
                          bool takes_build = false);

// Whether a file that a script wrote would be picked up as a test, or as the runner's configuration.
bool is_stray_test_file(const std::string& path, const TestGraft& graft);

}  // namespace proofgate::ecosystems::javascript
