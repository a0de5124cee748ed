#pragma once

#include "source/working_tree.hpp"

namespace proofgate::ecosystems::javascript {

// What npm leaves out of every package, as patterns of .gitignore.
std::vector<std::string> never_packed();

// The untracked files that `npm pack` would take from a folder with a package.json.
std::vector<std::string> packed_untracked_files(const source::WorkingTree& tree, const fs::path& folder);

}  // namespace proofgate::ecosystems::javascript
