#pragma once

#include "ecosystems/javascript/declarations.hpp"
#include "ecosystems/javascript/packages/layer.hpp"
#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::javascript {

// The little of the commit that an install needs, with no scripts and only the allowed settings.
LayerRecipe layer_recipe(const source::Tree& tree, const Declarations& declared, const Toolchain& toolchain);
// The same, for the manager to choose the versions that it would have chosen on the commit's day.
LayerRecipe resolving_recipe(const source::Tree& tree, const Declarations& declared, const Toolchain& toolchain,
                             std::chrono::sys_days day);

// Keeps committed files from standing in for the layer's or the toolchain's, and settings from faking a result.
CheckoutChanges checkout_changes(const source::Tree& tree, const Declarations& declared, const Toolchain& toolchain);

}  // namespace proofgate::ecosystems::javascript
