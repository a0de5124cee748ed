#pragma once

#include <span>

#include "gate/claims/exact_check.hpp"
#include "gate/judges/inquiry.hpp"
#include "gate/ruling.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// Code is final where it is exact: a proven breach, a question that is for a person, and a command that the user
// spelled out. All else is the panel's, and needs every judge's PASS on every axis. With no panel, the rules allow
// only an action that plainly repeats the mandate.
Decision decide_locally(const Proposal& proposal, std::span<const Judge> panel, const Call& call);

// BLOCK for anything refuted, UNCERTAIN for anything unproven. An ALLOW speaks only for what the check covered.
Appraisal exact_appraisal(const ExactCheck& check);

// UNCERTAIN when no judge is configured.
Appraisal panel_appraisal(const Settings& settings, const Inquiry& inquiry, Speed speed, Stake stake, const Call& call);

}  // namespace proofgate::gate
