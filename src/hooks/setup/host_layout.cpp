#include "hooks/setup/host_layout.hpp"

#include "base/environment.hpp"
#include "base/text.hpp"

namespace proofgate::hooks {
namespace {

fs::path folder_or(const char* variable, const fs::path& below_home) {
  if (const auto folder = base::variable(variable)) return fs::absolute(*folder);
  const auto home = base::variable("HOME");
  if (!home) throw base::UsageError("HOME is not set, so the host's settings cannot be found.");
  return (fs::absolute(*home) / below_home).lexically_normal();
}

fs::path in_user_home(const fs::path& path) { return folder_or("HOME", "") / path; }

Json frame_of(const char* name) { return {{name, Json::object()}}; }

HostFile server_list(fs::path path) { return {std::move(path), &k_json, frame_of("mcpServers")}; }

HostLayout claude_code_layout() {
  return {.hook_file = HostFile{folder_or("CLAUDE_CONFIG_DIR", ".claude") / "settings.json"},
          .guarded_events = {{"UserPromptSubmit"}, {"PreToolUse", "*"}},
          .observed_events =
              {{"SessionStart"}, {"UserPromptExpansion"}, {"PostToolUse", "*"}, {"PostToolUseFailure", "*"}, {"Stop"}},
          .hook = {{"type", "command"}},
          .guarding = {{"onFailure", "block"}},
          .groups_hooks = true,
          .server_files = {{folder_or("CLAUDE_CONFIG_DIR", "") / ".claude.json"}},
          .next_step = "Restart Claude Code. Before version 2.1.295, it lets a call run if the hook cannot start."};
}

HostLayout cursor_layout() {
  return {
      .hook_file = HostFile{in_user_home(".cursor/hooks.json"), &k_json, {{"version", 1}, {"hooks", Json::object()}}},
      .guarded_events = {{"beforeSubmitPrompt"}, {"preToolUse"}, {"beforeShellExecution"}, {"beforeMCPExecution"}},
      .observed_events = {{"postToolUse"},
                          {"postToolUseFailure"},
                          {"afterShellExecution"},
                          {"afterMCPExecution"},
                          {"afterFileEdit"},
                          {"afterAgentResponse"},
                          {"stop"}},
      .turn_end_event = "stop",
      .guarding = {{"failClosed", true}},
      .server_files = {server_list(in_user_home(".cursor/mcp.json"))},
      .next_step = "Restart Cursor."};
}

HostLayout codex_layout() {
  const fs::path folder = folder_or("CODEX_HOME", ".codex");
  return {.hook_file = HostFile{folder / "hooks.json", &k_json, frame_of("hooks")},
          .guarded_events = {{"UserPromptSubmit"}, {"PreToolUse", "*"}},
          .observed_events = {{"SessionStart"}, {"PostToolUse", "*"}, {"Stop"}},
          .hook = {{"type", "command"}},
          .groups_hooks = true,
          .server_files = {{folder / "config.toml", &k_toml}},
          .servers_key = "mcp_servers",
          .next_step =
              "Start Codex and trust the hook with /hooks, also after each change: until then it does nothing. Codex "
              "lets a call run "
              "if the hook cannot start."};
}

HostLayout gemini_layout() {
  const HostFile settings{folder_or("GEMINI_CLI_HOME", "") / ".gemini/settings.json", &k_json_with_comments};
  return {.hook_file = settings,
          .guarded_events = {{"BeforeAgent"}, {"BeforeTool", ".*"}},
          .observed_events = {{"AfterTool", ".*"}, {"AfterAgent"}},
          .turn_end_event = "AfterAgent",
          .hook = {{"type", "command"}},
          .timeout_unit = std::chrono::milliseconds(1),
          .groups_hooks = true,
          .server_files = {settings},
          .next_step =
              "Restart Gemini CLI. It runs hooks only in folders that you trust, and may let a call run if the hook "
              "cannot start."};
}

HostLayout windsurf_layout() {
  return {
      .hook_file = HostFile{in_user_home(".codeium/windsurf/hooks.json"), &k_json, frame_of("hooks")},
      .guarded_events =
          {{"pre_user_prompt"}, {"pre_run_command"}, {"pre_mcp_tool_use"}, {"pre_write_code"}, {"pre_read_code"}},
      .observed_events = {{"post_run_command"}, {"post_mcp_tool_use"}, {"post_write_code"}, {"post_cascade_response"}},
      .guarding = {{"show_output", true}},
      .timeout_unit = {},
      .server_files = {server_list(in_user_home(".codeium/windsurf/mcp_config.json"))},
      .next_step = "Restart Windsurf. It lets a call run if the hook cannot start."};
}

HostLayout cline_layout() {
  constexpr std::string_view k_file = "settings/cline_mcp_settings.json";
  HostLayout layout{.server_files = {server_list(in_user_home(".cline/data") / k_file)},
                    .next_step =
                        "Restart Cline. It gets no hook, so the gate only advises it; to enforce the gate on "
                        "another MCP server, wrap that in `proofgate proxy`."};
  for (const fs::path& editor :
       {folder_or("XDG_CONFIG_HOME", ".config") / "Code", in_user_home(".vscode-server/data")}) {
    const fs::path extension = editor / "User/globalStorage/saoudrizwan.claude-dev";
    if (exists(extension)) layout.server_files.push_back(server_list(extension / k_file));
  }
  return layout;
}

HostLayout claude_desktop_layout() {
  return {.next_step =
              "Claude Desktop's file is claude_desktop_config.json, in ~/Library/Application Support/Claude "
              "or %APPDATA%\\Claude."};
}

struct KnownHost {
  std::string_view name;
  HostLayout (*layout)();
};

constexpr std::array<KnownHost, 7> k_known_hosts{{{"claude-code", claude_code_layout},
                                                  {"cursor", cursor_layout},
                                                  {"codex", codex_layout},
                                                  {"gemini", gemini_layout},
                                                  {"windsurf", windsurf_layout},
                                                  {"cline", cline_layout},
                                                  {"claude-desktop", claude_desktop_layout}}};

}  // namespace

std::vector<std::string> setup_hosts() {
  std::vector<std::string> names;
  names.reserve(k_known_hosts.size());
  for (const KnownHost& host : k_known_hosts) names.emplace_back(host.name);
  return names;
}

HostLayout host_layout(std::string_view name) {
  const auto* const found = std::ranges::find(k_known_hosts, base::ascii_lower(name), &KnownHost::name);
  if (found == k_known_hosts.end())
    throw base::UsageError(
        fmt::format("\"{}\" is no host that can be set up. Name one of {}.", name, fmt::join(setup_hosts(), ", ")));
  HostLayout layout = found->layout();
  layout.name = found->name;
  return layout;
}

}  // namespace proofgate::hooks
