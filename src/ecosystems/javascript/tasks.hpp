#pragma once

#include "shell/effects.hpp"

namespace proofgate::ecosystems::javascript {

// Lets `shell` read the scripts of package.json files as they are on disk.
void read_package_scripts(shell::Surroundings& surroundings);

// What users may call the package in the folder: its name and its version, in their usual spellings.
std::vector<std::string> names_of_package(const std::string& folder);

}  // namespace proofgate::ecosystems::javascript
