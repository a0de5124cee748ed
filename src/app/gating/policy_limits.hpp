#pragma once

#include "app/application.hpp"
#include "app/gating/policy.hpp"
#include "gate/transfers.hpp"

namespace proofgate::app {

using Objections = std::vector<gate::Objection>;

// The caps on one action, the day's total so far, and the allowed recipients.
Objections check_transfers(Application& application, const Policy& policy, const gate::Transfers& transfers);

// What counts toward a day's total, by currency.
std::map<std::string, std::int64_t> capped_payments(const Policy& policy, const gate::Transfers& transfers);

// Adds the payments to the day's total, unless other calls have used up the cap meanwhile.
Objections record_payments(Application& application, const Policy& policy, const gate::Transfers& transfers);

}  // namespace proofgate::app
