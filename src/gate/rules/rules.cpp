#include "gate/rules/rules.hpp"

namespace proofgate::gate {

Assessment assess(const Proposal&, const base::Deadline& deadline) {
  deadline.check();
  return {.objections = {{Axis::intent, false, "The rules did not understand the action. Is it what the user asked?"}}};
}

std::string rules_version() { return "0"; }

}  // namespace proofgate::gate
