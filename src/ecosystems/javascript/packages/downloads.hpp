#pragma once

#include "ecosystems/javascript/packages/registry.hpp"
#include "supply/context.hpp"

namespace proofgate::ecosystems::javascript {

// Takes a package, the file that holds it, which it may move, and that file's SHA-512.
using TarballReceiver = std::function<void(const Package&, const fs::path&, const Integrity&)>;

// Gets each from the operator's registry: at the usual address, else where the registry's metadata says.
// Throws evidence::Inconclusive, whose message never holds an address, since one may hold a secret.
void download_packages(const std::vector<const Package*>& packages, const Registry& registry,
                       const supply::Context& context, const TarballReceiver& receive);

}  // namespace proofgate::ecosystems::javascript
