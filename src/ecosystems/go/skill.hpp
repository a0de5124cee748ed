#pragma once

#include "ecosystems/skill.hpp"

namespace proofgate::ecosystems::go {

const PatternSkill& skill();

}  // namespace proofgate::ecosystems::go
