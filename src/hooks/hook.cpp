#include "hooks/hook.hpp"

#include <unistd.h>

#include <csignal>

#include "app/gating/listening.hpp"
#include "base/text.hpp"
#include "gate/judges/agents/agent_judge.hpp"
#include "hooks/last_fired.hpp"
#include "hooks/setup/host_layout.hpp"

namespace proofgate::hooks {
namespace {

// How long before the host's time-out the hook gives up, and how long before it the hook ends whatever it is stuck in.
constexpr std::chrono::seconds k_budget_margin{12};
constexpr std::chrono::seconds k_last_resort_margin{10};
constexpr std::size_t k_max_payload_bytes = 32 * base::k_mib;

void deny_and_exit(int signal) {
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

// No reply ever says "allow": that would skip the host's own permission rules.
HookReply tool_reply(Host host, const app::GuardAnswer& answer) {
  if (answer.permission == app::Permission::pass) return {host == Host::cursor ? "{}" : ""};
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

HookReply reply_to(Host host, HostEvent event, const base::Deadline& deadline) {
  if (event.kind == HostEvent::Kind::other) return {host == Host::cursor ? "{}" : ""};
  const app::Home home = app::Home::from_environment();
  // Without an id, one conversation's requests would serve every other.
  app::Conversation conversation = event.conversation_id.empty()
                                       ? app::Conversation()
                                       : app::Conversation(home, base::name_of(host), event.conversation_id, deadline);
  app::Application application(home);
  if (event.kind == HostEvent::Kind::prompt) {
    if (!event.typed.empty())
      app::hear(application, conversation, {.text = event.typed}, event.request.folder, deadline);
    return {host == Host::cursor ? R"({"continue":true})" : ""};
  }
  if (base::variable("HOME")) {
    for (const char* name : enum_names(host))
      event.request.host_files.push_back(host_layout(name).hook_file.value().path);
  }
  return tool_reply(host, app::guard_call(application, conversation, event.request, deadline));
}

// Hooks that an administrator manages run in a judge's program too. Its prompt is no mandate, and to judge its calls
// would start another judge. The one call that it needs is that which carries Claude Code's answer.
HookReply reply_to_judge(const Json& payload) {
  if (base::string_member(payload, "tool_name").value_or("StructuredOutput") == "StructuredOutput") return {};
  return {.refusal = "Proofgate started this program as a judge, which may use no tool."};
}

}  // namespace

HookReply run_hook(Host host, std::chrono::seconds host_timeout) {
  deny_on_crash_or_hang(host_timeout - k_last_resort_margin);
  const base::Deadline deadline(host_timeout - k_budget_margin);
  try {
    const Json payload = base::parse_json(base::read_all(STDIN_FILENO, k_max_payload_bytes, "The hook's input"));
    const auto as_judge = base::enum_named<gate::JudgeApi>(base::name_of(host));
    if (as_judge && base::variable(gate::k_judging_variable)) return reply_to_judge(payload);
    note_fired(app::Home::from_environment(), base::name_of(host));
    return reply_to(host, read_host_event(host, payload), deadline);
  } catch (const std::exception& fault) {
    return {.refusal =
                base::printable(fmt::format("Proofgate could not check this, so it is denied: {}", fault.what()))};
  }
}

}  // namespace proofgate::hooks
