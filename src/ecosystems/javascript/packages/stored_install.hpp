#pragma once

#include "ecosystems/javascript/packages/layer.hpp"

namespace proofgate::ecosystems::javascript {

// Downloads what the lockfile names, and has npm or pnpm install that with no network. Notes the downloads.
// Throws evidence::Inconclusive.
void install_from_store(supply::LayerDraft& draft, const LayerRecipe& recipe, Lockfile& lockfile, Toolchain& toolchain,
                        const supply::Context& context);

}  // namespace proofgate::ecosystems::javascript
