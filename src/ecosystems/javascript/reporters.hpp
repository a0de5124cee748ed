#pragma once

#include "ecosystems/javascript/runtime/toolchain.hpp"
#include "ecosystems/project.hpp"

// Gets a report from node:test, Vitest, Jest, Mocha, AVA, tape, node-tap and Playwright, however a script starts them.
// The script finds a `node` of ours first in its PATH, which preloads reporters/preload.cjs, and a `bun` for `bun
// test`.

namespace proofgate::ecosystems::javascript {

void add_reporters(const Toolchain& toolchain, sandbox::Layout& layout);
std::vector<Script> with_reporters(std::vector<Script> test_scripts, const std::optional<evidence::Trial>& trial);

}  // namespace proofgate::ecosystems::javascript
