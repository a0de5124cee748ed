#pragma once

#include "source/tree.hpp"

namespace proofgate::runner {

// Throws evidence::Inconclusive for a commit whose content is partly elsewhere: in Git LFS.
void require_whole_commit(const source::Tree& tree);

// For people: its size, and its submodules.
std::string describe_commit(const source::Tree& tree);

}  // namespace proofgate::runner
