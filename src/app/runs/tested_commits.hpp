#pragma once

#include "app/keys/accepted_keys.hpp"
#include "gate/claims/exact_check.hpp"

namespace proofgate::app {

// Of the commits whose id starts with `prefix`, the newest first. A receipt counts only if its signature holds.
std::vector<evidence::Report> signed_reports(Application& application, const std::string& prefix,
                                             const KeyTrust& trusts_key);

// What those say of the commits' own tests.
std::vector<gate::TestedCommit> tested_commits(Application& application, const std::string& prefix);

// The highest evidence::tests_to_pass among such receipts of the commit that ran the projects that the skill does.
std::optional<std::int64_t> known_tests_to_pass(Application& application, const std::string& commit,
                                                const evidence::Skill& borrowing);

}  // namespace proofgate::app
