#include "hooks/hook.hpp"

#include <unistd.h>

#include <csignal>

#include "app/gating/policy.hpp"
#include "base/text.hpp"
#include "gate/judges/agents/agent_judge.hpp"
#include "hooks/last_fired.hpp"
#include "hooks/listener.hpp"
#include "hooks/payload.hpp"
#include "hooks/setup/host_layout.hpp"

namespace proofgate::hooks {
namespace {

// How long before the host's time-out the hook gives up, and how long before it the hook ends whatever it is stuck in.
constexpr std::chrono::seconds k_budget_margin{12};
constexpr std::chrono::seconds k_last_resort_margin{10};

// Whether a fault lets the host go on. The signal handler reads it.
volatile std::sig_atomic_t stops_nothing = 0;

void deny_and_exit(int signal) {
  if (stops_nothing) _exit(0);
  const std::string_view reason = signal == SIGALRM
                                      ? "Proofgate ran out of time, so this call is denied. Try again.\n"
                                      : "Proofgate was stopped while it checked this call, so it is denied.\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, reason.data(), reason.size());
  _exit(2);
}

void deny_on_crash_or_hang(std::chrono::seconds last_resort) {
  // The handler must run when the stack has overflowed, too.
  static std::array<char, 64 * 1024> spare_stack;
  const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = deny_and_exit;
  action.sa_flags = SA_ONSTACK;
  for (const int signal :
       {SIGALRM, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGTERM, SIGINT, SIGHUP, SIGXFSZ, SIGXCPU})
    sigaction(signal, &action, nullptr);
  alarm(static_cast<unsigned>(last_resort.count()));
}

HookReply no_objection(Host host, const Json& payload) {
  if (host != Host::cursor) return {};
  return {base::member(payload, "hook_event_name") == "beforeSubmitPrompt" ? R"({"continue":true})" : "{}"};
}

HookReply fault_reply(Host host, const Json& payload, std::string_view fault) {
  if (!stops_nothing)
    return {.refusal = base::printable(fmt::format("Proofgate could not check this, so it is denied: {}", fault))};
  if (host == Host::cursor || host == Host::windsurf) return no_objection(host, payload);
  return {base::dump_json({{"systemMessage", base::printable(fmt::format("Proofgate missed an event: {}", fault))}})};
}

// No reply ever says "allow": that would skip the host's own permission rules.
HookReply tool_reply(Host host, const app::GuardAnswer& answer) {
  if (host == Host::windsurf) return {.refusal = answer.reason};
  if (host == Host::gemini) return {base::dump_json({{"decision", "deny"}, {"reason", answer.reason}})};
  if (host == Host::cursor)
    return {
        base::dump_json({{"permission", "deny"}, {"user_message", answer.reason}, {"agent_message", answer.reason}})};
  const Json decision{{"hookEventName", "PreToolUse"},
                      {"permissionDecision", answer.permission == app::Permission::ask ? "ask" : "deny"},
                      {"permissionDecisionReason", answer.reason}};
  return {base::dump_json({{"hookSpecificOutput", decision}})};
}

HookReply turn_reply(Host host, const Json& payload, const app::TurnReport& report) {
  Json reply = Json::object();
  if (host == Host::cursor) {
    if (!report.for_agent.empty()) reply["followup_message"] = report.for_agent;
  } else {
    if (!report.for_agent.empty()) reply = {{"decision", "block"}, {"reason", report.for_agent}};
    if (!report.for_user.empty()) reply["systemMessage"] = report.for_user;
  }
  return reply.empty() ? no_objection(host, payload) : HookReply{base::dump_json(reply)};
}

HookReply reply_to(Host host, const Json& payload, const app::Home& home, const base::Deadline& deadline) {
  HostEvent event = read_host_event(host, payload);
  if (event.kind == HostEvent::Kind::other) return no_objection(host, payload);
  // Without an id, one conversation's requests would serve every other.
  app::Conversation conversation = event.conversation_id.empty()
                                       ? app::Conversation()
                                       : app::Conversation(home, base::name_of(host), event.conversation_id, deadline);
  app::Application application(home);
  const app::TurnReport report = listen_to(host, event, application, conversation, deadline);
  if (event.kind != HostEvent::Kind::call) return turn_reply(host, payload, report);
  if (base::variable("HOME")) {
    for (const char* name : enum_names(host))
      event.request.host_files.push_back(host_layout(name).hook_file.value().path);
  }
  const app::GuardAnswer answer = app::guard_call(application, conversation, event.request, deadline);
  return answer.permission == app::Permission::pass ? no_objection(host, payload) : tool_reply(host, answer);
}

// Hooks that an administrator manages run in a judge's program too. Its prompt is no mandate, and to judge its calls
// would start another judge. The one call that it needs is that which carries Claude Code's answer.
HookReply reply_to_judge(const Json& payload) {
  if (needs_no_answer(payload) ||
      base::string_member(payload, "tool_name").value_or("StructuredOutput") == "StructuredOutput")
    return {};
  return {.refusal = "Proofgate started this program as a judge, which may use no tool."};
}

}  // namespace

HookReply run_hook(Host host, std::chrono::seconds host_timeout) {
  deny_on_crash_or_hang(host_timeout - k_last_resort_margin);
  const base::Deadline deadline(host_timeout - k_budget_margin);
  Payload payload;
  try {
    payload = read_payload();
    stops_nothing = needs_no_answer(payload.json);
    const auto as_judge = base::enum_named<gate::JudgeApi>(base::name_of(host));
    if (as_judge && base::variable(gate::k_judging_variable) && payload.fault.empty())
      return reply_to_judge(payload.json);
    const app::Home home = app::Home::from_environment();
    // Only the user's own policy can say so, in whatever folder.
    stops_nothing = stops_nothing || app::Policy::read_what_holds(home, "/").observes;
    if (!payload.fault.empty()) return fault_reply(host, payload.json, payload.fault);
    note_fired(home, base::name_of(host));
    return reply_to(host, payload.json, home, deadline);
  } catch (const std::exception& fault) {
    return fault_reply(host, payload.json, fault.what());
  }
}

}  // namespace proofgate::hooks
