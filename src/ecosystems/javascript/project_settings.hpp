#pragma once

#include "ecosystems/javascript/declarations.hpp"

namespace proofgate::ecosystems::javascript {

// Whether a package manager reads its settings from a file of this name.
bool is_settings_file(std::string_view path, const Manager& manager);

// Fills in the settings, from those files and the root's manifest. Throws evidence::Inconclusive.
void read_settings(const std::map<std::string, std::string>& files, Declarations& declared);

}  // namespace proofgate::ecosystems::javascript
