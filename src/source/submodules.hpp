#pragma once

#include "source/repository.hpp"

namespace proofgate::source {

// Puts the files of each submodule into a whole tree, at the commit that it pins. They come from GitHub or the mirror,
// and for a local repository first from its own copies. No path that .gitmodules names is ever opened.
// One that cannot be had becomes the tree's refusal.
void add_submodules(Tree& tree, const Location& location, const SourceOptions& options, const base::Cache& cache,
                    const base::Deadline& deadline);

}  // namespace proofgate::source
