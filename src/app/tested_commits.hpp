#pragma once

#include "app/application.hpp"
#include "gate/claims/exact_check.hpp"

namespace proofgate::app {

// What our receipts say of the commits whose id starts with `prefix`. A receipt counts only if its signature holds.
std::vector<gate::TestedCommit> tested_commits(Application& application, const std::string& prefix);

// The highest evidence::tests_to_pass among such receipts of the commit.
std::optional<std::int64_t> known_tests_to_pass(Application& application, const std::string& commit);

}  // namespace proofgate::app
