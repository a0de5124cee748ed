#pragma once

#include "deps/layer.hpp"
#include "runner/node/declarations.hpp"
#include "runner/project.hpp"

namespace proofgate::runner::node {

// The little of the commit that an install needs, with no scripts and only the allowed settings.
deps::LayerRecipe layer_recipe(const source::Tree& tree, const Declarations& declared,
                               const deps::Toolchain& toolchain);

// Keeps committed files from standing in for the layer's or the toolchain's, and settings from faking a result.
CheckoutChanges checkout_changes(const source::Tree& tree, const Declarations& declared,
                                 const deps::Toolchain& toolchain);

}  // namespace proofgate::runner::node
