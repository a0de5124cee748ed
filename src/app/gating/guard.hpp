#pragma once

#include "app/application.hpp"
#include "app/gating/conversation.hpp"
#include "gate/screening/screening.hpp"

namespace proofgate::app {

// From the most lenient to the strictest. To pass is to have no objection: it grants nothing.
enum class Permission { pass, ask, deny };

struct GuardAnswer {
  Permission permission = Permission::deny;
  // Never empty, unless the call passes.
  std::string reason;
};

// A tool call that an agent is about to make.
struct GuardRequest {
  gate::ToolCall call;
  // Where the agent works.
  fs::path folder;
  // Settings that start the guard, beyond those that hazards.txt names.
  std::vector<fs::path> host_files;
  // Every tool that does not only read needs a request, and not just those that spend, send, ship or destroy.
  bool every_change = false;
  // Otherwise a question becomes a denial, with a code by which the user's next message can approve the call.
  bool can_ask = true;
  // The caller puts the question itself. Nothing is spent until it comes back with the user's yes in `is_approved`.
  bool learns_answer = false;
  bool is_approved = false;
  // The host will show us this call again, so nothing is spent or used up yet.
  bool is_preview = false;
};

// Holds the call to the user's words, the policy and the shipping rule. Any fault is a denial.
GuardAnswer guard(Application& application, Conversation& conversation, const GuardRequest& request,
                  const base::Deadline& deadline);

}  // namespace proofgate::app
