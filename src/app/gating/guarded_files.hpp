#pragma once

#include "app/gating/policy_limits.hpp"
#include "guard/screening.hpp"

namespace proofgate::app {

// Keeps the agent's tools off Proofgate's own files, its judges, the hosts' hook settings and the policy's protected
// paths.
Objections check_file_uses(Application& application, const Policy& policy, const guard::Workplace& workplace,
                           const std::vector<fs::path>& host_files, const std::vector<guard::Step>& steps);

}  // namespace proofgate::app
