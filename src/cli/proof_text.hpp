#pragma once

#include "proof/proof.hpp"

namespace proofgate::cli {

// "local:calc from 0123456789ab (main) to ba9876543210 (working tree)".
std::string describe_commits(const std::string& repository_url, const proof::Commit& base, const proof::Commit& change);
std::string describe_run(const proof::RunUsed& run);

// The failures and diffs first, so that the verdict is the last thing on the screen.
void print_proof(const proof::Proof& proof);

}  // namespace proofgate::cli
