#pragma once

#include "app/gating/policy_limits.hpp"

namespace proofgate::app {

// The shipping rule for an action that is only text, from an agent whose repository we cannot see.
Objections check_shipping_talk(Application& application, const Policy& policy, const gate::Proposal& proposal);

}  // namespace proofgate::app
