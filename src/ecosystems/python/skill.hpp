#pragma once

#include "ecosystems/skill.hpp"

namespace proofgate::ecosystems::python {

const PatternSkill& skill();

}  // namespace proofgate::ecosystems::python
