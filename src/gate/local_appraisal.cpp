#include "gate/local_decision.hpp"

#include "gate/judges/panel.hpp"

namespace proofgate::gate {

Appraisal exact_appraisal(const ExactCheck& check) {
  Appraisal appraisal;
  appraisal.verdict = Verdict::allow;
  appraisal.grounds = check.established;
  for (const std::string& text : check.refuted) appraisal.tighten(Verdict::block, {text, "high"});
  for (const std::string& text : check.unproven) appraisal.tighten(Verdict::uncertain, {text});
  if (appraisal.verdict != Verdict::uncertain) appraisal.confidence = 1;
  return appraisal;
}

Appraisal panel_appraisal(const Settings& settings, const Inquiry& inquiry, Speed speed, Stake stake,
                          const Call& call) {
  Appraisal appraisal;
  appraisal.verdict = Verdict::uncertain;
  if (settings.judges.empty()) {
    appraisal.objections.push_back(
        {fmt::format("No judge is configured, and this cannot be settled exactly. {}", k_how_to_add_a_judge)});
    return appraisal;
  }
  const std::vector<Opinion> opinions = hear_panel(seat_panel(settings.judges, speed), inquiry, call);
  const auto [outcome, agreement] = tally(opinions, stake);
  if (outcome != AxisVerdict::uncertain) {
    appraisal.verdict = outcome == AxisVerdict::pass ? Verdict::allow : Verdict::block;
    appraisal.confidence = agreement;
  }
  appraisal.add_models(models_of(opinions));
  for (const Opinion& opinion : opinions) {
    if (opinion.worst() == AxisVerdict::pass) continue;
    appraisal.objections.push_back({dissent(opinion), opinion.worst() == AxisVerdict::fail ? "high" : "medium"});
  }
  return appraisal;
}

}  // namespace proofgate::gate
