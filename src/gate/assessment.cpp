#include "gate/assessment.hpp"

#include <algorithm>

namespace proofgate::gate {

AxisVerdict Assessment::verdict_on(Axis axis) const {
  AxisVerdict worst = AxisVerdict::pass;
  for (const Objection& objection : objections) {
    if (objection.axis != axis) continue;
    worst = std::max(worst, objection.proven ? AxisVerdict::fail : AxisVerdict::uncertain);
  }
  return worst;
}

}  // namespace proofgate::gate
