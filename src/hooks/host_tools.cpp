#include "hooks/host_tools.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::hooks {
namespace {

using CallKind = guard::ToolCall::Kind;
using shell::FileUse;

constexpr std::string_view k_shell_tools =
    "bash powershell shell run_shell_command exec_command local_shell shell_command run_terminal_cmd monitor";
constexpr std::string_view k_searching_tools = "grep grep_search search_file_content read_many_files";
constexpr std::string_view k_harmless_tools =
    "glob ls list_directory list_dir task agent todowrite write_todos update_plan exitplanmode enterplanmode "
    "exit_plan_mode enter_plan_mode askuserquestion ask_user request_user_input webfetch websearch web_fetch "
    "web_search "
    "google_web_search skill activate_skill slashcommand bashoutput killshell taskoutput taskstop taskcreate "
    "taskupdate "
    "tasklist taskget toolsearch sendmessage send_input spawn_agent wait_agent close_agent save_memory croncreate "
    "crondelete cronlist schedulewakeup enterworktree lsp structuredoutput update_goal create_goal update_topic";
constexpr std::array<std::pair<FileUse::Kind, std::string_view>, 4> k_file_tools{{
    {FileUse::Kind::read, "read read_file notebookread view_image"},
    {FileUse::Kind::edit, "edit multiedit notebookedit replace edit_file strreplace search_replace"},
    {FileUse::Kind::replace, "write write_file"},
    {FileUse::Kind::remove, "delete delete_file"},
}};

bool is_one_of(std::string_view tools, std::string_view name) { return base::contains(base::split(tools, ' '), name); }

std::vector<std::string> paths_in(const Json& input) {
  std::vector<std::string> paths;
  for (const char* key :
       {"file_path", "path", "notebook_path", "absolute_path", "target_file", "dir_path", "paths", "include"}) {
    if (auto path = base::string_member(input, key)) paths.push_back(std::move(*path));
    std::ranges::move(base::strings_in(base::member(input, key)), std::back_inserter(paths));
  }
  return paths;
}

void add_patched_files(std::string_view patch, std::vector<FileUse>& files) {
  static const RE2 header(R"(\*\*\* (Add File|Update File|Delete File|Move to): (.+))");
  for (const std::string_view line : base::lines(patch)) {
    std::string change;
    std::string path;
    if (!RE2::FullMatch(line, header, &change, &path)) {
      if (!files.empty() && files.back().content && line.starts_with('+'))
        files.back().content->append(line.substr(1)).append("\n");
    } else if (change == "Move to" && !files.empty()) {
      files.insert(files.end() - 1, {FileUse::Kind::replace, {path}});
      files.back().kind = FileUse::Kind::move;
      files.back().destination = {path};
    } else if (change == "Delete File") {
      files.push_back({FileUse::Kind::remove, {path}, true});
    } else {
      files.push_back(
          {.kind = change == "Add File" ? FileUse::Kind::replace : FileUse::Kind::edit, .path = {path}, .content = ""});
    }
  }
}

guard::ToolCall file_call(const std::string& name, FileUse::Kind kind, const Json& input, bool searches) {
  std::vector<std::string> paths = paths_in(input);
  if (paths.empty() && searches) paths = {"."};
  if (paths.empty()) throw base::UsageError(fmt::format("the input of {} names no file", name));
  guard::ToolCall call{.kind = CallKind::files};
  std::optional<std::string> content;
  for (const char* key : {"content", "contents", "new_string"}) {
    if (!content) content = base::string_member(input, key);
  }
  for (std::string& path : paths)
    call.files.push_back({kind, {std::move(path)}, searches || kind == FileUse::Kind::remove, {}, content});
  if (base::trim(base::string_member(input, "new_string").value_or("kept")).empty())
    call.cut_text = base::string_member(input, "old_string").value_or("");
  return call;
}

// Codex may give the words of a command in place of its text.
std::string script_in(const Json& input) {
  const Json& command = base::member(input, input.contains("cmd") ? "cmd" : "command");
  if (!command.is_array()) return required_text(input, input.contains("cmd") ? "cmd" : "command");
  shell::Words words;
  for (std::string& word : base::strings_in(command)) words.push_back({std::move(word)});
  return shell::quoted(words);
}

// mcp__SERVER__TOOL, mcp_SERVER_TOOL or MCP:TOOL.
std::pair<std::string_view, std::string_view> server_and_tool(std::string_view name) {
  if (name.starts_with("mcp__")) return base::cut(name.substr(5), "__");
  if (name.starts_with("mcp_")) return base::cut(name.substr(4), "_");
  return {"", name.starts_with("MCP:") ? name.substr(4) : name};
}

}  // namespace

std::string required_text(const Json& holder, std::string_view name) {
  auto text = base::string_member(holder, name);
  if (!text) throw base::UsageError(fmt::format("the host's payload has no text named {}", name));
  return std::move(*text);
}

guard::ToolCall server_call(std::string tool, const Json& arguments) {
  guard::ToolCall call{.tool = std::move(tool)};
  const bool is_text = arguments.is_string() && !arguments.get_ref<const std::string&>().empty();
  if (is_text) call.arguments = base::parse_json(arguments.get_ref<const std::string&>());
  if (arguments.is_structured()) call.arguments = arguments;
  if (call.tool.empty() || !call.arguments.is_object())
    throw base::UsageError("the tool has no name, or its arguments are no JSON object");
  return call;
}

guard::ToolCall tool_call(const std::string& name, const Json& input) {
  const std::string lower = base::ascii_lower(name);
  if (lower == "apply_patch") {
    guard::ToolCall call{.kind = CallKind::files};
    for (const auto& [key, patch] : base::members(input)) {
      if (patch.is_string()) add_patched_files(patch.get_ref<const std::string&>(), call.files);
    }
    return call;
  }
  if (is_one_of(k_shell_tools, lower)) return {.kind = CallKind::shell, .script = script_in(input)};
  if (is_one_of(k_harmless_tools, lower)) return {.kind = CallKind::harmless};
  if (is_one_of(k_searching_tools, lower)) return file_call(name, FileUse::Kind::read, input, true);
  for (const auto& [kind, tools] : k_file_tools) {
    if (is_one_of(tools, lower)) return file_call(name, kind, input, false);
  }
  const auto [server, tool] = server_and_tool(name);
  guard::ToolCall call = server_call(std::string(tool), input);
  call.server = server;
  return call;
}

}  // namespace proofgate::hooks
