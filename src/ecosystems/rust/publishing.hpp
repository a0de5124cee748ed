#pragma once

#include "ecosystems/ecosystem.hpp"

// What the guard asks about a checkout on disk.

namespace proofgate::ecosystems::rust {

// Cargo's aliases, and the crates that `cargo publish` picks.
void read_cargo_tasks(shell::Surroundings& surroundings);

std::vector<std::string> names_of_crate(const fs::path& folder);

// The untracked files, relative to the folder, that `cargo publish --allow-dirty` would put in the crate.
std::vector<std::string> crate_untracked_files(const source::WorkingTree& tree, const fs::path& folder);

}  // namespace proofgate::ecosystems::rust
