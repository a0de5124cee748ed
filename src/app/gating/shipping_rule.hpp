#pragma once

#include "app/gating/conversation.hpp"
#include "app/gating/policy_limits.hpp"
#include "guard/screening.hpp"

// No receipt, no shipping.

namespace proofgate::app {

struct ShipmentCheck {
  // False for a push that reaches no tag and no protected branch.
  bool ships = true;
  bool only_tags = false;
  Objections objections;
  // Commits whose receipt is missing or failed, which the user may overrule.
  std::vector<std::pair<std::string, gate::Objection>> unproven;
  std::vector<std::string> commits;
  // For gate::Step.
  std::vector<std::string> known_names;
  std::vector<std::string> branches;
};

// For a command that a hook has seen.
ShipmentCheck check_shipment(Application& application, const Policy& policy, const guard::Shipment& shipment,
                             const ConversationState& history, const base::Deadline& deadline);

}  // namespace proofgate::app
