#pragma once

#include "ecosystems/skill.hpp"

namespace proofgate::ecosystems::rust {

const PatternSkill& skill();

// As in x86_64-unknown-linux-gnu.
const std::string& host_triple();

}  // namespace proofgate::ecosystems::rust
