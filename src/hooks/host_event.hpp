#pragma once

#include "app/gating/guard.hpp"
#include "hooks/dialogs.hpp"

namespace proofgate::hooks {

enum class Host { claude_code, cursor, codex, gemini, windsurf };
constexpr auto enum_names(Host) { return std::array{"claude-code", "cursor", "codex", "gemini", "windsurf"}; }

// A host's payload in our terms.
struct HostEvent {
  // A `call` is about to be made, and an `outcome` is of one that was. `other` tells us nothing.
  enum class Kind { session_start, prompt, call, outcome, agent_message, turn_end, other };

  Kind kind = Kind::other;
  std::string conversation_id;
  std::string turn_id;
  // Empty when the host keeps none.
  fs::path transcript;
  bool is_of_subagent = false;
  // How a session began, such as `startup` or `fork`.
  std::string start;
  // The prompt, or the last message of the agent's turn.
  std::string text;
  // The payload itself says that no person sent the prompt.
  bool is_from_machine = false;
  // Texts that the agent has arranged to get back as prompts.
  std::vector<std::string> scheduled;
  // Its folder holds for every kind, and its call for an outcome too.
  app::GuardRequest request;
  bool succeeded = true;
  std::string plan;
  std::vector<DialogAnswer> answers;
};

// Throws base::UsageError for a payload that lacks what the host documents.
HostEvent read_host_event(Host host, const Json& payload);

// The event stops nothing, and a refusal would only send the agent back to work.
bool needs_no_answer(const Json& payload);

}  // namespace proofgate::hooks
