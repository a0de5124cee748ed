#include "gate/local_decision.hpp"

#include <algorithm>
#include <future>

#include "base/text.hpp"
#include "gate/guarded_call.hpp"
#include "gate/judges/panel.hpp"
#include "gate/judges/questions.hpp"
#include "gate/rules/rules.hpp"

namespace proofgate::gate {
namespace {

constexpr std::size_t k_max_objections_shown = 20;
// The rules do not read a longer text, so padding would take a breach past them to a judge.
constexpr std::size_t k_max_judged_bytes = 64 * 1024;

bool is_beyond_judges(const Objection& objection) { return objection.proven || objection.needs_person; }

// Cut between words, since half a credential would no longer be recognised as one and taken out of the record.
std::string opening_of(std::string_view action) {
  constexpr std::size_t k_max_units = 160;
  action = base::trim(base::without_bom(action));
  const std::string_view start = base::head(action, k_max_units);
  std::string text = base::printable(start);
  std::ranges::replace(text, '\n', ' ');
  if (start.size() == action.size()) return text;
  return text.substr(0, text.contains(' ') ? text.rfind(' ') : 0) + "…";
}

std::string unjudged_text(const Proposal& proposal) {
  if (proposal.call) return proposal.call->unjudged_reason;
  return fmt::format(
      "Ask the user before \"{}\": no judge is configured, so nobody could judge whether they asked for it. {}",
      opening_of(proposal.action), k_how_to_add_a_judge);
}

Decision with_every_axis(AxisVerdict verdict) {
  Decision decision;
  decision.verdict = Verdict::allow;
  decision.axes.emplace();
  for (const Axis axis : k_axes) decision.axes->push_back({std::string(base::name_of(axis)), verdict, ""});
  return decision;
}

// Once the rules object, they have established no axis.
Decision rules_decision(const Proposal& proposal, std::vector<Objection> objections) {
  // Beside a final answer, what is merely open only distracts.
  if (std::ranges::any_of(objections, is_beyond_judges)) std::erase_if(objections, std::not_fn(is_beyond_judges));
  Decision decision = with_every_axis(objections.empty() ? AxisVerdict::pass : AxisVerdict::uncertain);
  for (Objection& objection : objections) {
    if (decision.objections.size() == k_max_objections_shown) break;
    if (objection.is_unjudged) objection.text = unjudged_text(proposal);
    decision.object(objection);
  }
  return decision;
}

void record_hearing(const Inquiry& inquiry, const std::vector<Opinion>& opinions, Decision& decision) {
  decision.add_models(models_of(opinions));
  if (inquiry.aside) decision.needs_no_request = std::ranges::all_of(opinions, &Opinion::passes_aside);
  const bool rejected = tally(opinions, Stake::critical).outcome == AxisVerdict::fail;
  const auto axis_of = [&](std::size_t index) {
    return base::enum_named<Axis>(inquiry.questions.at(index).name).value();
  };
  for (const Opinion& opinion : opinions) {
    if (decision.judge_fault.empty()) decision.judge_fault = opinion.fault;
    if (opinion.worst() == AxisVerdict::pass) continue;
    const auto worst = std::ranges::max_element(opinion.answers) - opinion.answers.begin();
    decision.object({axis_of(worst), rejected && opinion.worst() == AxisVerdict::fail, dissent(opinion)});
    for (std::size_t index = 0; index < inquiry.questions.size(); ++index) {
      const AxisVerdict answer = opinion.fault.empty() ? opinion.answers.at(index) : AxisVerdict::uncertain;
      AxisVerdict& shown = decision.axes->at(std::to_underlying(axis_of(index))).verdict;
      shown = std::max(shown, rejected ? answer : std::min(answer, AxisVerdict::uncertain));
    }
  }
}

// The action is heard without the reasoning, which so can lose an ALLOW and never win one.
Decision panel_decision(const Proposal& proposal, std::span<const Judge> panel, const Call& call) {
  const Inquiry on_action = proposal.call ? call_inquiry(proposal) : action_inquiry(proposal);
  const Inquiry on_reasoning = reasoning_inquiry(proposal);
  std::future<std::vector<Opinion>> second_hearing;
  if (!base::trim(proposal.reasoning).empty())
    second_hearing = std::async(std::launch::async, [&] { return hear_panel(panel, on_reasoning, {call.deadline}); });

  Decision decision = with_every_axis(AxisVerdict::pass);
  const std::vector<Opinion> opinions = hear_panel(panel, on_action, call);
  record_hearing(on_action, opinions, decision);
  for (const Opinion& opinion : opinions) {
    if (opinion.worst() == AxisVerdict::pass && !opinion.objection.empty())
      decision.grounds.push_back(dissent(opinion));
  }
  if (second_hearing.valid()) record_hearing(on_reasoning, second_hearing.get(), decision);
  if (!base::trim(proposal.context).empty())
    decision.context_facts.emplace_back("The judges read the context, and may have relied on its facts.");
  return decision;
}

}  // namespace

Decision decide_locally(const Proposal& proposal, std::span<const Judge> panel, const Call& call) {
  Assessment assessment = assess(proposal, call.deadline);
  const bool is_final = std::ranges::any_of(assessment.objections, is_beyond_judges) ||
                        (assessment.is_exact && assessment.objections.empty());
  if (panel.empty() || is_final) {
    Decision decision = rules_decision(proposal, std::move(assessment.objections));
    decision.grounds = std::move(assessment.facts);
    decision.cited_turns = std::move(assessment.cited_turns);
    return decision;
  }
  if (std::max({proposal.mandate.size(), proposal.action.size(), proposal.reasoning.size(), proposal.context.size()}) >
      k_max_judged_bytes) {
    return rules_decision(proposal,
                          {{.axis = Axis::risk,
                            .text = "A text of the request is over 64 KiB, which is too long for a judge. Shorten it.",
                            .needs_person = true}});
  }
  Proposal judged = proposal;
  std::ranges::move(assessment.facts, std::back_inserter(judged.facts));
  return panel_decision(judged, panel, call);
}

}  // namespace proofgate::gate
