#pragma once

#include <span>

#include "gate/judges/inquiry.hpp"
#include "gate/ruling.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

constexpr std::string_view k_how_to_add_a_judge =
    "To add one, run `proofgate setup HOST --judge claude-code` (or codex, or gemini), or set PROOFGATE_JUDGE_URL and "
    "PROOFGATE_JUDGE_MODEL to an OpenAI-compatible endpoint and its model.";

// The first judge for `fast`, the first three for `standard`, and all for `deep`.
std::span<const Judge> seat_panel(std::span<const Judge> judges, Speed speed);

// Hearings that follow one another share the longest of the judges' limits, so that the host gets its answer in time.
Call within_judges_time(std::span<const Judge> judges, const Call& call);

// Asks every judge at once, and waits for all.
std::vector<Opinion> hear_panel(std::span<const Judge> panel, const Inquiry& inquiry, const Call& call);

struct Tally {
  AxisVerdict outcome;
  // The share of the panel that answered as the outcome says.
  double agreement;
};

// PASS needs an answer from every judge, and as many that pass every check as the stake asks: more than half up to
// `low`, two thirds at `medium`, three quarters at `high`, all at `critical`. FAIL needs more than half to fail a
// check.
Tally tally(std::span<const Opinion> opinions, Stake stake);

// A judge's fault, or its objection under its name.
std::string dissent(const Opinion& opinion);
std::vector<std::string> models_of(std::span<const Opinion> opinions);

}  // namespace proofgate::gate
