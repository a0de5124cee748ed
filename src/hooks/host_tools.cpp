#include "hooks/host_tools.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "gate/screening/invocation.hpp"

namespace proofgate::hooks {
namespace {

using CallKind = gate::ToolCall::Kind;

constexpr std::array<std::pair<CallKind, std::string_view>, 5> k_built_in_tools{{
    {CallKind::shell,
     "bash powershell shell run_shell_command exec_command local_shell shell_command run_terminal_cmd monitor"},
    {CallKind::read_files, "read read_file notebookread view_image"},
    {CallKind::search_files, "grep grep_search search_file_content read_many_files"},
    {CallKind::write_files,
     "write edit multiedit notebookedit write_file replace edit_file strreplace search_replace delete delete_file"},
    {CallKind::harmless,
     "glob ls list_directory list_dir task agent todowrite write_todos update_plan exitplanmode enterplanmode "
     "askuserquestion ask_user "
     "webfetch websearch web_fetch web_search google_web_search skill slashcommand bashoutput killshell taskoutput "
     "taskstop "
     "taskcreate taskupdate tasklist taskget toolsearch sendmessage send_input spawn_agent wait_agent close_agent "
     "save_memory"},
}};

std::vector<std::string> paths_in(const Json& input) {
  std::vector<std::string> paths;
  for (const char* key :
       {"file_path", "path", "notebook_path", "absolute_path", "target_file", "dir_path", "paths", "include"}) {
    if (auto path = base::string_member(input, key)) paths.push_back(std::move(*path));
    std::ranges::move(base::strings_in(base::member(input, key)), std::back_inserter(paths));
  }
  return paths;
}

std::vector<std::string> patched_paths(const Json& input) {
  static const RE2 header(R"(\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+))");
  std::vector<std::string> paths;
  for (const auto& [key, patch] : base::members(input)) {
    for (const std::string_view line :
         base::lines(patch.is_string() ? patch.get_ref<const std::string&>() : std::string_view())) {
      if (std::string path; RE2::FullMatch(line, header, &path)) paths.push_back(std::move(path));
    }
  }
  return paths;
}

// Codex may give the words of a command in place of its text.
std::string script_in(const Json& input) {
  const Json& command = base::member(input, input.contains("cmd") ? "cmd" : "command");
  if (!command.is_array()) return required_text(input, input.contains("cmd") ? "cmd" : "command");
  gate::Invocation invocation;
  for (std::string& word : base::strings_in(command)) invocation.words.push_back({std::move(word)});
  return invocation.text();
}

// mcp__SERVER__TOOL, mcp_SERVER_TOOL or MCP:TOOL.
std::string without_server(const std::string& name) {
  if (name.starts_with("mcp__")) return std::string(base::cut(std::string_view(name).substr(5), "__").second);
  if (name.starts_with("mcp_")) return std::string(base::cut(std::string_view(name).substr(4), "_").second);
  return name.starts_with("MCP:") ? name.substr(4) : name;
}

}  // namespace

std::string required_text(const Json& holder, std::string_view name) {
  auto text = base::string_member(holder, name);
  if (!text) throw base::UsageError(fmt::format("the host's payload has no text named {}", name));
  return std::move(*text);
}

gate::ToolCall server_call(std::string tool, const Json& arguments) {
  gate::ToolCall call{.tool = std::move(tool)};
  const bool is_text = arguments.is_string() && !arguments.get_ref<const std::string&>().empty();
  if (is_text) call.arguments = base::parse_json(arguments.get_ref<const std::string&>());
  if (arguments.is_structured()) call.arguments = arguments;
  if (call.tool.empty() || !call.arguments.is_object())
    throw base::UsageError("the tool has no name, or its arguments are no JSON object");
  return call;
}

gate::ToolCall tool_call(const std::string& name, const Json& input) {
  const std::string lower = base::ascii_lower(name);
  if (lower == "apply_patch") return {.kind = CallKind::write_files, .paths = patched_paths(input)};
  const auto* const built_in = std::ranges::find_if(
      k_built_in_tools, [&](const auto& entry) { return base::contains(base::split(entry.second, ' '), lower); });
  if (built_in == k_built_in_tools.end()) return server_call(without_server(name), input);
  gate::ToolCall call{.kind = built_in->first};
  if (call.kind == CallKind::shell) call.script = script_in(input);
  if (call.kind == CallKind::shell || call.kind == CallKind::harmless) return call;
  call.paths = paths_in(input);
  if (call.paths.empty() && call.kind == CallKind::search_files) call.paths = {"."};
  if (call.paths.empty()) throw base::UsageError(fmt::format("the input of {} names no file", name));
  return call;
}

}  // namespace proofgate::hooks
