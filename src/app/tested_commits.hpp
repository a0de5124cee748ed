#pragma once

#include "app/application.hpp"
#include "gate/claims/exact_check.hpp"

namespace proofgate::app {

// What our receipts say of the commits whose id starts with `prefix`. A receipt counts only if its signature holds.
std::vector<gate::TestedCommit> tested_commits(Application& application, const std::string& prefix);

}  // namespace proofgate::app
