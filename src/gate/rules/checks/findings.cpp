#include "gate/rules/checks/findings.hpp"

#include <algorithm>

namespace proofgate::gate::rules {

void Findings::leave_open() {
  add({.axis = Axis::intent, .text = "Nobody could judge whether the user asked for this.", .is_unjudged = true});
}

void Findings::add(Objection objection) {
  const auto repeats = [&](const Objection& other) {
    return other.text == objection.text && other.proven == objection.proven;
  };
  if (std::ranges::none_of(assessment_.objections, repeats)) assessment_.objections.push_back(std::move(objection));
}

Assessment Findings::finish() {
  const auto weight = [](const Objection& objection) {
    return std::tuple(objection.proven, objection.needs_person, !objection.is_unjudged);
  };
  std::ranges::stable_sort(assessment_.objections, std::greater{}, weight);
  return std::move(assessment_);
}

}  // namespace proofgate::gate::rules
