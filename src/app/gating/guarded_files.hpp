#pragma once

#include "app/gating/policy_limits.hpp"
#include "gate/screening/screening.hpp"

namespace proofgate::app {

// Keeps the agent's tools off Proofgate's own files, the hosts' hook settings and the policy's protected paths.
Objections check_file_uses(const Home& home, const Policy& policy, const gate::Workplace& workplace,
                           const std::vector<fs::path>& host_files, const std::vector<gate::FileUse>& uses);

}  // namespace proofgate::app
