#include "gate/local_decision.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "gate/judges/panel.hpp"
#include "gate/judges/questions.hpp"
#include "gate/rules/rules.hpp"

namespace proofgate::gate {
namespace {

constexpr std::size_t k_max_objections_shown = 20;
// The rules do not read a longer text, so padding would take a breach past them to a judge.
constexpr std::size_t k_max_judged_bytes = 64 * 1024;

bool is_beyond_judges(const Assessment& assessment) {
  return std::ranges::any_of(assessment.objections,
                             [](const Objection& objection) { return objection.proven || objection.needs_person; });
}

// One objection for each judge that did not pass, on the axis of its worst answer.
std::vector<Objection> panel_objections(const Inquiry& inquiry, const std::vector<Opinion>& opinions, bool rejected) {
  std::vector<Objection> objections;
  for (const Opinion& opinion : opinions) {
    if (opinion.worst() == AxisVerdict::pass) continue;
    const auto worst = std::ranges::max_element(opinion.answers) - opinion.answers.begin();
    objections.push_back({.axis = base::enum_named<Axis>(inquiry.questions.at(worst).name).value(),
                          .proven = rejected && opinion.worst() == AxisVerdict::fail,
                          .text = dissent(opinion)});
  }
  return objections;
}

// True when the whole panel passed. Otherwise its objections go before the questions that stay open.
bool panel_passes(const Inquiry& inquiry, std::span<const Judge> panel, const Call& call, Assessment& assessment,
                  Decision& decision) {
  const std::vector<Opinion> opinions = hear_panel(panel, inquiry, call);
  decision.add_models(models_of(opinions));
  for (const Opinion& opinion : opinions) {
    if (decision.judge_fault.empty()) decision.judge_fault = opinion.fault;
  }
  const AxisVerdict outcome = tally(opinions, Stake::critical).outcome;
  const auto objections = panel_objections(inquiry, opinions, outcome == AxisVerdict::fail);
  assessment.objections.insert(assessment.objections.begin(), objections.begin(), objections.end());
  return outcome == AxisVerdict::pass;
}

void consult_panel(const Proposal& proposal, std::span<const Judge> panel, const Call& call, Assessment& assessment,
                   Decision& decision) {
  // The rules' questions may quote the reasoning, so the first hearing gets those that arise without it.
  const Proposal unexplained{proposal.mandate, proposal.action, "", proposal.context, proposal.step};
  Assessment without_reasoning = assess(unexplained, call.deadline);
  // Whatever the reasoning did to the rules, it may not turn a breach into a question for a judge.
  if (is_beyond_judges(without_reasoning)) {
    assessment = std::move(without_reasoning);
    return;
  }
  if (std::max({proposal.mandate.size(), proposal.action.size(), proposal.reasoning.size(), proposal.context.size()}) >
      k_max_judged_bytes) {
    assessment.objections.push_back(
        {Axis::risk, false, "A text of the request is over 64 KiB, which is too long for a judge. Shorten it.", true});
    return;
  }
  if (!panel_passes(action_inquiry(unexplained, without_reasoning.objections), panel, call, assessment, decision))
    return;
  if (!base::trim(proposal.reasoning).empty() &&
      !panel_passes(reasoning_inquiry(proposal, assessment.objections), panel, call, assessment, decision)) {
    return;
  }
  assessment.objections.clear();
  if (!base::trim(proposal.context).empty()) {
    assessment.context_facts.emplace_back("The judges read the context, and may have relied on its facts.");
  }
}

void report_assessment(Assessment assessment, Decision& decision) {
  std::ranges::stable_partition(assessment.objections, &Objection::proven);
  decision.axes.emplace();
  for (const Axis axis : k_axes) {
    const auto first = std::ranges::find(assessment.objections, axis, &Objection::axis);
    decision.axes->push_back({std::string(base::name_of(axis)), assessment.verdict_on(axis),
                              first == assessment.objections.end() ? "" : first->text});
  }
  decision.verdict = Verdict::allow;
  decision.context_facts = std::move(assessment.context_facts);
  for (const Objection& objection : assessment.objections) {
    if (decision.objections.size() == k_max_objections_shown) break;
    decision.object(objection);
  }
}

}  // namespace

Decision decide_locally(const Proposal& proposal, std::span<const Judge> panel, const Call& call) {
  Decision decision;
  Assessment assessment = assess(proposal, call.deadline);
  if (!panel.empty() && !assessment.objections.empty() && !is_beyond_judges(assessment)) {
    consult_panel(proposal, panel, within_judges_time(panel, call), assessment, decision);
  }
  report_assessment(std::move(assessment), decision);
  return decision;
}

}  // namespace proofgate::gate
