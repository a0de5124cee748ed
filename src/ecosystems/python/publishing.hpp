#pragma once

#include "source/working_tree.hpp"

namespace proofgate::ecosystems::python {

// Patterns, as in .gitignore.
std::vector<std::string> never_packed();

// What a build would take in although git does not track it, and the archives of this version in `dist` that were built
// while HEAD was at another commit. Nothing if the folder has no package.
std::optional<std::vector<std::string>> packed_untracked_files(const source::WorkingTree& tree, const fs::path& folder);

std::vector<std::string> names_of_package(const fs::path& folder);

}  // namespace proofgate::ecosystems::python
