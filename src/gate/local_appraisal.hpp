#pragma once

#include "gate/claims/exact_check.hpp"
#include "gate/judges/inquiry.hpp"
#include "gate/ruling.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// BLOCK for anything refuted, UNCERTAIN for anything unproven. An ALLOW speaks only for what the check covered.
Appraisal exact_appraisal(const ExactCheck& check);

// UNCERTAIN when no judge is configured.
Appraisal panel_appraisal(const Settings& settings, const Inquiry& inquiry, Speed speed, Stake stake, const Call& call);

}  // namespace proofgate::gate
