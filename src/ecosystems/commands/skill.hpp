#pragma once

#include <re2/re2.h>

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::commands {

// The content of skills/commands.json. The patterns are of paths.
struct Skill {
  SkillFile file;
  base::Environment environment;
  RE2 tool_cache;
  RE2 test;
  RE2 test_configuration;
  RE2 build_file;
};

const Skill& skill();

}  // namespace proofgate::ecosystems::commands
