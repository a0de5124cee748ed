#pragma once

#include "base/files.hpp"
#include "ecosystems/javascript/manifest.hpp"

namespace proofgate::ecosystems::javascript {

constexpr std::array k_install_events{"preinstall", "install", "postinstall"};

// The packages with install scripts that are in the node_modules of these folders below `top`, in the order in which
// the scripts should run. No link is followed.
std::vector<Manifest> packages_with_install_scripts(const fs::path& top, const std::vector<std::string>& folders);

}  // namespace proofgate::ecosystems::javascript
