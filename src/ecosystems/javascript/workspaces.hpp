#pragma once

#include "base/json.hpp"
#include "source/tree.hpp"

namespace proofgate::ecosystems::javascript {

// The tree's links to folders, but for those of a node_modules.
std::map<std::string, std::string> package_links(const source::Tree& tree);

// The folders with a package.json that the patterns name, where they really are, in the patterns' order. One that
// starts with "!" takes folders away. Throws evidence::Inconclusive for a pattern that it does not understand, since a
// workspace that is overlooked would have its tests left out.
std::vector<std::string> find_workspaces(const source::Tree& tree, const std::vector<std::string>& patterns);

// The same for any tree and its root manifest: none where the list cannot be read.
std::vector<std::string> listed_workspaces(const source::Tree& tree, const Json& manifest);

}  // namespace proofgate::ecosystems::javascript
