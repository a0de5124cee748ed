#pragma once

#include "app/gating/guard.hpp"

namespace proofgate::hooks {

enum class Host { claude_code, cursor, codex, gemini, windsurf };
constexpr auto enum_names(Host) { return std::array{"claude-code", "cursor", "codex", "gemini", "windsurf"}; }

// A host's payload in our terms.
struct HostEvent {
  // `other` is an event that needs no answer from us.
  enum class Kind { prompt, tool, other };

  Kind kind = Kind::other;
  std::string conversation_id;
  // Empty when no person typed it.
  std::string typed;
  // Its folder holds for a prompt too.
  app::GuardRequest request;
};

// Throws base::UsageError for a payload that lacks what the host documents.
HostEvent read_host_event(Host host, const Json& payload);

}  // namespace proofgate::hooks
