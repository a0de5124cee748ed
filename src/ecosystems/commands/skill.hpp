#pragma once

#include "ecosystems/skill.hpp"

namespace proofgate::ecosystems::commands {

const PatternSkill& skill();

}  // namespace proofgate::ecosystems::commands
