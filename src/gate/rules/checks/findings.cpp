#include "gate/rules/checks/findings.hpp"

#include "base/text.hpp"

namespace proofgate::gate::rules {

void Findings::add(Objection objection) {
  const auto repeats = [&](const Objection& other) {
    return other.text == objection.text && other.proven == objection.proven;
  };
  if (std::ranges::none_of(assessment_.objections, repeats)) assessment_.objections.push_back(std::move(objection));
}

void Findings::rest_on(std::string context_fact) {
  if (!base::contains(assessment_.context_facts, context_fact))
    assessment_.context_facts.push_back(std::move(context_fact));
}

Assessment Findings::finish() {
  constexpr std::size_t k_max_objections = 12;
  auto& objections = assessment_.objections;
  const auto weight = [](const Objection& objection) { return std::pair(objection.proven, objection.needs_person); };
  std::ranges::stable_sort(objections, std::greater{}, weight);
  if (objections.size() > k_max_objections) objections.erase(objections.begin() + k_max_objections, objections.end());
  return std::move(assessment_);
}

}  // namespace proofgate::gate::rules
