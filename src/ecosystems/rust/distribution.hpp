#pragma once

#include "supply/tool.hpp"

namespace proofgate::ecosystems::rust {

// What rustup installs from, at RUSTUP_DIST_SERVER. It installs a channel such as nightly-2026-01-31 too.
// The site has no list of releases, so it offers the one of `channel`, such as "stable" or "1.85".
std::unique_ptr<supply::ToolSource> official_distribution(std::string channel, const supply::Context& context);

}  // namespace proofgate::ecosystems::rust
