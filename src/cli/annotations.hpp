#pragma once

#include "proof/proof.hpp"

namespace proofgate::cli {

// Workflow commands, one a line: errors for broken tests or for want of a verdict, and warnings for disputed tests.
std::string github_annotations(const proof::Proof& proof);

}  // namespace proofgate::cli
