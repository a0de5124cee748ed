#pragma once

#include "ecosystems/javascript/packages/layer.hpp"

// The package manager at work behind the gateway. Failures are evidence::Inconclusive.

namespace proofgate::ecosystems::javascript {

// Has Yarn or Bun install the recipe, which the draft holds, and notes what it took.
void fetch_and_install(supply::LayerDraft& draft, const LayerRecipe& recipe, Toolchain& toolchain,
                       const supply::Context& context);

// The lockfiles, by path, that npm or pnpm writes for a recipe with none. They are cached like a layer.
std::map<std::string, std::string> resolve_lockfiles(const LayerRecipe& recipe, Toolchain& toolchain,
                                                     const supply::Context& context);

}  // namespace proofgate::ecosystems::javascript
