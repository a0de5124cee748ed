#pragma once

#include "ecosystems/javascript/packages/registry.hpp"
#include "supply/context.hpp"

namespace proofgate::ecosystems::javascript {

// A package is found in the content store only by its name and version, in the registry that it really came from, so a
// lockfile cannot pass one package off as another by giving it the other's integrity.
//
// Puts each package into `folder`, under the stored_name() of its SHA-512, and returns those hashes in the same order.
// Throws evidence::Inconclusive when the registry does not serve one, or its integrity does not hold.
std::vector<Integrity> gather_packages(const std::vector<Package>& packages, const Registry& registry,
                                       const fs::path& folder, const supply::Context& context);

std::string stored_name(const Integrity& sha512);

}  // namespace proofgate::ecosystems::javascript
