#pragma once

#include "ecosystems/python/needs.hpp"
#include "ecosystems/python/packages/installer.hpp"

namespace proofgate::ecosystems::python {

// The exact versions to install, with the hashes that the commit has for them. What no lockfile covers is resolved, and
// kept for `day`. Throws evidence::Inconclusive, also for a lockfile that is behind the manifests.
Requirements find_pins(const Needs& needs, Manifests& manifests, const std::string& day, Installer& installer);

// Whether the commit itself says which version of the package to take.
bool is_pinned_by_commit(const std::string& package, const Needs& needs, const std::optional<Lock>& lock);

}  // namespace proofgate::ecosystems::python
