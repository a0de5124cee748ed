#include "hooks/host_event.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "hooks/host_tools.hpp"

namespace proofgate::hooks {
namespace {

using base::member;
using base::string_member;
using EventKind = HostEvent::Kind;

// Hosts put what they add to a prompt in tags with compound names: <system-reminder>, <task-notification>.
std::string typed_part(const std::string& prompt) {
  static const RE2 opening(R"(<([a-z]+(?:[-_][a-z]+)+)(?:\s[^<>]*)?>)");
  std::string typed;
  re2::StringPiece rest(prompt);
  std::array<re2::StringPiece, 2> found;
  while (opening.Match(rest, 0, rest.size(), RE2::UNANCHORED, found.data(), found.size())) {
    const std::string closing = fmt::format("</{}>", std::string(found[1]));
    typed.append(rest.data(), found[0].data());
    rest.remove_prefix(found[0].data() + found[0].size() - rest.data());
    // The text inside may hold the closing tag too. A tag that never closes is the user's own word, or all that follows
    // is not.
    const std::size_t end = rest.rfind(closing);
    if (end == re2::StringPiece::npos && base::trim(typed).empty()) return "";
    if (end == re2::StringPiece::npos)
      return typed.append(found[0].data(), found[0].size()).append(rest.data(), rest.size());
    rest.remove_prefix(end + closing.size());
  }
  return typed.append(rest.data(), rest.size());
}

void read_prompt(const Json& holder, std::string_view name, HostEvent& event) {
  event.kind = EventKind::prompt;
  const std::string prompt = required_text(holder, name);
  const Json& source = member(holder, "source");
  if ((source.is_null() || source == "user") && member(holder, "agent_id").is_null()) event.typed = typed_part(prompt);
}

void set_call(HostEvent& event, guard::ToolCall call) {
  event.kind = EventKind::tool;
  event.request.call = std::move(call);
}

void read_named_tool(Host host, const Json& payload, HostEvent& event) {
  const Json& input = member(payload, "tool_input");
  std::string name = required_text(payload, "tool_name");
  if (const auto own_name = string_member(member(payload, "mcp_context"), "tool_name"))
    name = "mcp__server__" + *own_name;
  set_call(event, tool_call(name, input));
  if (event.request.call.kind != guard::ToolCall::Kind::shell) return;
  for (const char* key : {"cwd", "workdir", "working_directory", "dir_path", "directory"}) {
    if (const auto folder = string_member(input, key); folder && host != Host::claude_code)
      event.request.folder /= *folder;
  }
}

void read_cursor_event(const std::string& name, const Json& payload, HostEvent& event) {
  using CallKind = guard::ToolCall::Kind;
  if (name == "beforeShellExecution")
    set_call(event, {.kind = CallKind::shell, .script = required_text(payload, "command")});
  if (name == "beforeMCPExecution")
    set_call(event, server_call(required_text(payload, "tool_name"), member(payload, "tool_input")));
  if (name == "beforeReadFile") set_call(event, tool_call("read", payload));
  // One of the events above follows for the same call.
  const CallKind kind = event.request.call.kind;
  event.request.is_preview = name == "preToolUse" && (kind == CallKind::shell || kind == CallKind::server_tool);
}

void read_windsurf_event(const std::string& name, const Json& info, HostEvent& event) {
  using CallKind = guard::ToolCall::Kind;
  if (const auto folder = string_member(info, "cwd")) event.request.folder /= *folder;
  if (name == "pre_user_prompt") read_prompt(info, "user_prompt", event);
  if (name == "pre_run_command")
    set_call(event, {.kind = CallKind::shell, .script = required_text(info, "command_line")});
  if (name == "pre_mcp_tool_use")
    set_call(event, server_call(required_text(info, "mcp_tool_name"), member(info, "mcp_tool_arguments")));
  if (name == "pre_write_code") set_call(event, tool_call("edit", info));
  if (name == "pre_read_code") set_call(event, tool_call("grep", info));
}

struct Dialect {
  const char* event_key;
  const char* conversation_key;
  const char* prompt_event;
  const char* tool_event;
};

Dialect dialect_of(Host host) {
  if (host == Host::cursor) return {"hook_event_name", "conversation_id", "beforeSubmitPrompt", "preToolUse"};
  if (host == Host::gemini) return {"hook_event_name", "session_id", "BeforeAgent", "BeforeTool"};
  if (host == Host::windsurf) return {"agent_action_name", "trajectory_id", "pre_user_prompt", "pre_run_command"};
  return {"hook_event_name", "session_id", "UserPromptSubmit", "PreToolUse"};
}

}  // namespace

HostEvent read_host_event(Host host, const Json& payload) {
  const Dialect dialect = dialect_of(host);
  const std::string name = required_text(payload, dialect.event_key);
  HostEvent event{.conversation_id = string_member(payload, dialect.conversation_key).value_or(""),
                  .request = {.folder = fs::current_path(), .can_ask = host == Host::claude_code}};
  if (const auto roots = base::strings_in(member(payload, "workspace_roots")); !roots.empty())
    event.request.folder /= roots[0];
  if (const auto folder = string_member(payload, "cwd")) event.request.folder /= *folder;

  if (host == Host::windsurf) {
    read_windsurf_event(name, member(payload, "tool_info"), event);
  } else if (name == dialect.prompt_event) {
    read_prompt(payload, "prompt", event);
  } else if (name == dialect.tool_event) {
    read_named_tool(host, payload, event);
  }
  if (host == Host::cursor) read_cursor_event(name, payload, event);
  // Such as another host's event: to stay silent would let its call run unchecked.
  const std::string lower = base::ascii_lower(name);
  const bool needs_no_answer =
      lower.starts_with("post") || lower.starts_with("after") || lower.starts_with("permission");
  const bool precedes_call = !needs_no_answer && (payload.contains("tool_input") || payload.contains("command"));
  if (event.kind == EventKind::other && precedes_call) {
    throw base::UsageError(
        fmt::format("{} is no event of {}. Check the host's name in the hook's command", name, base::name_of(host)));
  }
  return event;
}

}  // namespace proofgate::hooks
