#pragma once

#include "proof/proof.hpp"

namespace proofgate::app {

// One line for the user, with the command that shows more.
std::string line_for_user(const proof::Proof& proof);

// What sends the agent back after BROKEN or REVIEW.
std::string feedback_for_agent(const proof::Proof& proof);

}  // namespace proofgate::app
