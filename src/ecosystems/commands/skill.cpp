#include "ecosystems/commands/skill.hpp"

namespace proofgate::embedded {
extern const std::string_view commands_skill;
}

namespace proofgate::ecosystems::commands {

const PatternSkill& skill() {
  static const PatternSkill embedded_skill(embedded::commands_skill);
  return embedded_skill;
}

}  // namespace proofgate::ecosystems::commands
