#include "ecosystems/python/skill.hpp"

namespace proofgate::embedded {
extern const std::string_view python_skill;
}

namespace proofgate::ecosystems::python {

const PatternSkill& skill() {
  static const PatternSkill embedded_skill(embedded::python_skill);
  return embedded_skill;
}

}  // namespace proofgate::ecosystems::python
