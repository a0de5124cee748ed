#pragma once

#include "base/deadline.hpp"
#include "gate/rules/actions/action.hpp"
#include "gate/rules/checks/findings.hpp"

namespace proofgate::gate::rules {

// The step's effects, with screening's verb where the rules know the command less well.
Action read_step(std::string_view text, const StepDetails& step);

// The newest message that asks for such a step is its mandate. Later messages can amend or withdraw that, and what
// any message rules out holds until a later one asks for just that.
void compare_step(const std::string& text, const Action& action, const StepDetails& step, Findings& findings,
                  const base::Deadline& deadline);

}  // namespace proofgate::gate::rules
