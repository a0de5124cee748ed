#pragma once

#include "app/application.hpp"
#include "app/gating/conversation.hpp"
#include "guard/screening.hpp"

namespace proofgate::app {

// From the most lenient to the strictest. To pass is to have no objection: it grants nothing.
enum class Permission { pass, ask, deny };

struct GuardAnswer {
  Permission permission = Permission::deny;
  // Never empty, unless the call passes.
  std::string reason;
  // Whether a judge was asked, and why it gave no answer.
  bool was_judged = false;
  std::string judge_fault;
};

// A tool call that an agent is about to make.
struct GuardRequest {
  guard::ToolCall call;
  // Where the agent works.
  fs::path folder;
  // Settings that start the guard, beyond those that programs.txt names.
  std::vector<fs::path> host_files;
  guard::Scrutiny scrutiny = guard::Scrutiny::known_changes;
  // Otherwise a question becomes a denial, with a code by which the user's next message can approve the call.
  bool can_ask = true;
  // The caller has put the question itself, and the user said yes.
  bool is_approved = false;
  // The host will show us this call again, so nothing is spent or used up yet.
  bool is_preview = false;
  // It is nobody's real call, and gets no receipt.
  bool is_replayed = false;
};

// Holds the call to the user's words, the policy and the shipping rule. Any fault is a denial.
GuardAnswer guard_call(Application& application, Conversation& conversation, const GuardRequest& request,
                       const base::Deadline& deadline);

}  // namespace proofgate::app
