#pragma once

#include "source/tree.hpp"

namespace proofgate::ecosystems::javascript {

// The folders with a package.json that the patterns name, in the patterns' order. One that starts with "!" takes
// folders away. Throws evidence::Inconclusive for a pattern that it does not understand, since a workspace that is
// overlooked would have its tests left out.
std::vector<std::string> find_workspaces(const source::Tree& tree, const std::vector<std::string>& patterns);

}  // namespace proofgate::ecosystems::javascript
