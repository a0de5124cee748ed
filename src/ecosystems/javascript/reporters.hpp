#pragma once

#include "ecosystems/project.hpp"

// Gets a report from node:test, Vitest, Jest, Mocha, AVA, tape, node-tap and Playwright, however a script starts them.
// The script finds a `node` of ours first in its PATH, which preloads reporters/preload.cjs.

namespace proofgate::ecosystems::javascript {

void add_reporters(sandbox::Layout& layout);
std::vector<Script> with_reporters(std::vector<Script> test_scripts, const std::optional<evidence::Trial>& trial);

}  // namespace proofgate::ecosystems::javascript
