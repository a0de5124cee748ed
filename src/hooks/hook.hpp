#pragma once

#include "hooks/host_event.hpp"

namespace proofgate::hooks {

// What an entry without --timeout gives the hook.
constexpr std::chrono::seconds k_default_host_timeout{30};

struct HookReply {
  std::string output;
  // Every host blocks the call when its hook prints this on standard error and exits with 2.
  std::string refusal;
};

// Answers the event on standard input. A fault becomes a refusal. So does a crash or a hang: from here on, those end
// the process with exit code 2, because hosts let a call run when their hook fails in any other way.
// That is not so for an event that needs no answer, nor when the policy only observes.
// It answers well within `host_timeout`, after which the host would decide without it.
HookReply run_hook(Host host, std::chrono::seconds host_timeout);

}  // namespace proofgate::hooks
