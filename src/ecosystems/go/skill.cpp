#include "ecosystems/go/skill.hpp"

namespace proofgate::embedded {
extern const std::string_view go_skill;
}

namespace proofgate::ecosystems::go {

const PatternSkill& skill() {
  static const PatternSkill embedded_skill(embedded::go_skill);
  return embedded_skill;
}

}  // namespace proofgate::ecosystems::go
