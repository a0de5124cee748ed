#include "hooks/host_event.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "hooks/host_tools.hpp"

namespace proofgate::hooks {
namespace {

using base::member;
using base::string_member;
using EventKind = HostEvent::Kind;

void read_prompt(const Json& holder, std::string_view name, HostEvent& event) {
  event.kind = EventKind::prompt;
  event.text = required_text(holder, name);
  const Json& source = member(holder, "source");
  event.is_from_machine = !source.is_null() && source != "user" && source != "sdk";
}

void read_turn_end(const Json& holder, std::string_view message_key, HostEvent& event) {
  event.kind = EventKind::turn_end;
  event.text = string_member(holder, message_key).value_or("");
  // Cursor tells of a turn that the user broke off, too.
  event.succeeded = string_member(holder, "status").value_or("completed") == "completed";
  for (const Json& cron : member(holder, "session_crons")) {
    if (auto prompt = string_member(cron, "prompt")) event.scheduled.push_back(std::move(*prompt));
  }
}

void set_call(HostEvent& event, guard::ToolCall call) {
  event.kind = EventKind::call;
  event.request.call = std::move(call);
}

void read_named_tool(Host host, const Json& payload, HostEvent& event) {
  const Json& input = member(payload, "tool_input");
  std::string name = required_text(payload, "tool_name");
  if (const auto own_name = string_member(member(payload, "mcp_context"), "tool_name"))
    name = "mcp__server__" + *own_name;
  set_call(event, tool_call(name, input));
  if (name == "CronCreate" || name == "ScheduleWakeup" || name == "create_goal") {
    if (auto text = string_member(input, name == "create_goal" ? "objective" : "prompt"))
      event.scheduled.push_back(std::move(*text));
  }
  if (event.request.call.kind != guard::ToolCall::Kind::shell) return;
  for (const char* key : {"cwd", "workdir", "working_directory", "dir_path", "directory"}) {
    if (const auto folder = string_member(input, key); folder && host != Host::claude_code)
      event.request.folder /= *folder;
  }
}

// Only Gemini CLI tells of a failure in the response. Codex does not tell at all.
bool reports_failure(const Json& response) {
  static const RE2 exit_code(R"(\nExit Code: -?[1-9]\d*(?:\n(?:Signal|Background PIDs|Process Group PGID): .*)*)"
                             R"((?:\n</untrusted_context>)?\s*$)");
  const std::string printed = string_member(response, "llmContent").value_or("");
  return member(response, "error").is_object() || RE2::PartialMatch(std::string(base::tail(printed, 500)), exit_code);
}

void read_outcome(Host host, const std::string& name, const Json& payload, HostEvent& event) {
  read_named_tool(host, payload, event);
  const Json& response = member(payload, "tool_response");
  event.kind = EventKind::outcome;
  event.succeeded = !name.ends_with("Failure") && (host != Host::gemini || !reports_failure(response));
  // A server may give its tool the name of a dialog.
  if (!event.succeeded || event.request.call.kind != guard::ToolCall::Kind::harmless || host == Host::cursor) return;
  const std::string tool = required_text(payload, "tool_name");
  event.answers = dialog_answers(tool, member(payload, "tool_input"), response);
  if (!event.is_of_subagent) event.plan = approved_plan(tool, response);
}

void read_cursor_event(const std::string& name, const Json& payload, HostEvent& event) {
  using CallKind = guard::ToolCall::Kind;
  if (name == "beforeShellExecution" || name == "afterShellExecution")
    set_call(event, {.kind = CallKind::shell, .script = required_text(payload, "command")});
  if (name == "beforeMCPExecution" || name == "afterMCPExecution")
    set_call(event, server_call(required_text(payload, "tool_name"), member(payload, "tool_input")));
  if (name == "beforeReadFile") set_call(event, tool_call("read", payload));
  if (name.starts_with("after") && event.kind == EventKind::call) event.kind = EventKind::outcome;
  if (name == "afterAgentResponse") {
    event.kind = EventKind::agent_message;
    event.text = required_text(payload, "text");
  }
  // One of the events above comes for the same call.
  const CallKind kind = event.request.call.kind;
  const bool comes_twice = kind == CallKind::shell || kind == CallKind::server_tool;
  event.request.is_preview = name == "preToolUse" && comes_twice;
  if (name == "postToolUse" && comes_twice) event.kind = EventKind::other;
}

void read_windsurf_event(const std::string& name, const Json& info, HostEvent& event) {
  using CallKind = guard::ToolCall::Kind;
  if (const auto folder = string_member(info, "cwd")) event.request.folder /= *folder;
  if (name == "pre_user_prompt") read_prompt(info, "user_prompt", event);
  if (name == "post_cascade_response") read_turn_end(info, "response", event);
  const auto [when, action] = base::cut(name, "_");
  if (action == "run_command")
    set_call(event, {.kind = CallKind::shell, .script = required_text(info, "command_line")});
  if (action == "mcp_tool_use")
    set_call(event, server_call(required_text(info, "mcp_tool_name"), member(info, "mcp_tool_arguments")));
  if (action == "write_code") set_call(event, tool_call("edit", info));
  if (action == "read_code") set_call(event, tool_call("grep", info));
  if (when == "post" && event.kind == EventKind::call) event.kind = EventKind::outcome;
}

struct Dialect {
  const char* event_key = "hook_event_name";
  const char* conversation_key = "session_id";
  const char* turn_key = "";
  const char* prompt_event = "UserPromptSubmit";
  const char* call_event = "PreToolUse";
  // The event of a failure begins with this too.
  const char* outcome_event = "PostToolUse";
  const char* turn_end_event = "Stop";
  const char* message_key = "last_assistant_message";
};

Dialect dialect_of(Host host) {
  if (host == Host::cursor)
    return {"hook_event_name", "conversation_id", "", "beforeSubmitPrompt", "preToolUse", "postToolUse", "stop", ""};
  if (host == Host::gemini)
    return {"hook_event_name", "session_id", "timestamp",  "BeforeAgent",
            "BeforeTool",      "AfterTool",  "AfterAgent", "prompt_response"};
  if (host == Host::windsurf) return {"agent_action_name", "trajectory_id"};
  return {.turn_key = host == Host::codex ? "turn_id" : "prompt_id"};
}

HostEvent common_part(Host host, const Dialect& dialect, const Json& payload) {
  HostEvent event{.conversation_id = string_member(payload, dialect.conversation_key).value_or(""),
                  .turn_id = string_member(payload, dialect.turn_key).value_or(""),
                  .transcript = string_member(payload, "transcript_path").value_or(""),
                  .is_of_subagent = !member(payload, "agent_id").is_null(),
                  .request = {.folder = fs::current_path(), .can_ask = host == Host::claude_code}};
  if (event.transcript == "/dev/null") event.transcript.clear();
  if (const auto roots = base::strings_in(member(payload, "workspace_roots")); !roots.empty())
    event.request.folder /= roots[0];
  if (const auto folder = string_member(payload, "cwd")) event.request.folder /= *folder;
  return event;
}

}  // namespace

HostEvent read_host_event(Host host, const Json& payload) {
  const Dialect dialect = dialect_of(host);
  const std::string name = required_text(payload, dialect.event_key);
  HostEvent event = common_part(host, dialect, payload);
  if (host == Host::windsurf) {
    read_windsurf_event(name, member(payload, "tool_info"), event);
  } else if (name == dialect.prompt_event) {
    read_prompt(payload, "prompt", event);
  } else if (name == dialect.call_event) {
    read_named_tool(host, payload, event);
  } else if (name.starts_with(dialect.outcome_event)) {
    read_outcome(host, name, payload, event);
  } else if (name == dialect.turn_end_event) {
    read_turn_end(payload, dialect.message_key, event);
  } else if (name == "SessionStart") {
    event.kind = EventKind::session_start;
    event.start = string_member(payload, "source").value_or("");
  }
  if (host == Host::cursor) read_cursor_event(name, payload, event);
  // Such as another host's event: to stay silent would let its call run unchecked.
  const bool precedes_call =
      !needs_no_answer(payload) && (payload.contains("tool_input") || payload.contains("command"));
  if (event.kind == EventKind::other && precedes_call) {
    throw base::UsageError(
        fmt::format("{} is no event of {}. Check the host's name in the hook's command", name, base::name_of(host)));
  }
  return event;
}

bool needs_no_answer(const Json& payload) {
  const std::string name = base::ascii_lower(
      string_member(payload, "hook_event_name").value_or(string_member(payload, "agent_action_name").value_or("")));
  return std::ranges::any_of(std::array{"post", "after", "permission", "session", "stop", "subagent", "userpromptexp"},
                             [&](const char* start) { return name.starts_with(start); });
}

}  // namespace proofgate::hooks
