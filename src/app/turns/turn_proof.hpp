#pragma once

#include "app/application.hpp"
#include "app/gating/conversation.hpp"

// What an agent changed in a turn is proved against the working tree at the turn's start.

namespace proofgate::app {

// Either may be empty.
struct TurnReport {
  // One line, which the agent does not get.
  std::string for_user;
  // It sends the agent back to work.
  std::string for_agent;
};

// At a prompt. One that is not the user's does not cut short a turn that is under way. No fault is thrown.
TurnReport begin_turn_proof(const Application& application, const Conversation& conversation, const fs::path& folder,
                            bool is_from_user, const base::Deadline& deadline);

// When the agent wants to stop. It waits for the proof as long as the policy and the deadline allow.
TurnReport end_turn_proof(const Application& application, Conversation& conversation, const base::Deadline& deadline);

// Some hosts hand a report's `for_agent` back as a prompt, with nothing to tell it from the user's.
bool is_own_feedback(const Conversation& conversation, std::string_view prompt);

}  // namespace proofgate::app
