#pragma once

#include "ecosystems/javascript/manifest.hpp"
#include "ecosystems/javascript/skill.hpp"
#include "source/tree.hpp"

namespace proofgate::ecosystems::javascript {

std::optional<std::string> find_lockfile(const source::Tree& tree, const Manager& manager);

// By "packageManager", else by the lockfile, else by the files that only one manager reads. For Yarn it is Yarn 1.
// Throws evidence::Inconclusive.
const Manager& choose_manager(const source::Tree& tree, const Manifest& root);

// Whether the skill node-typescript serves the project, or refuses it.
bool has_first_skill(const source::Tree& tree, const Manifest& root);

// The release of Yarn that the project runs: the pinned one, but Yarn 1 hands over to what yarnPath names.
std::optional<std::string> yarn_version(const Manifest& root, std::string_view yarnrc_yml);

}  // namespace proofgate::ecosystems::javascript
