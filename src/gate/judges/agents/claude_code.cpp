#include "gate/judges/agents/agent_session.hpp"

namespace proofgate::gate {
namespace {

std::vector<fs::path> claude_settings_files() {
  const fs::path folder = agent_folder("CLAUDE_CONFIG_DIR", ".claude");
  return {folder / "settings.json", folder / ".credentials.json",
          agent_folder("CLAUDE_CONFIG_DIR", "") / ".claude.json", "/etc/claude-code"};
}

std::vector<std::string> claude_variables() {
  return {"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "CLAUDE_CODE_OAUTH_TOKEN",
          "CLAUDE_CONFIG_DIR"};
}

std::int64_t claude_error_status(const Json& result, std::string_view complaint) {
  const Json& status = base::member(result, "api_error_status");
  if (status.is_number_integer()) return status.get<std::int64_t>();
  // Without a credential it sends no request.
  return complaint.contains("/login") ? 401 : 0;
}

// The user's own home stays, since it holds the sign-in. --bare would drop that too; --safe-mode drops only hooks,
// memory and plug-ins.
Reply ask_claude_code(AgentSession& session) {
  session.environment["CLAUDE_CODE_DISABLE_ATTACHMENTS"] = "1";
  session.environment["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"] = "1";
  session.environment["CLAUDE_CODE_MAX_RETRIES"] = "0";
  const base::ProcessResult ended =
      session.run({"-p", "--safe-mode", "--setting-sources", "user", "--tools", "", "--strict-mcp-config",
                   "--disable-slash-commands", "--no-session-persistence", "--system-prompt-file",
                   session.write("instructions.md", session.prompt.instructions), "--json-schema",
                   base::dump_json(session.prompt.schema), "--model", session.judge.model, "--output-format", "json"},
                  session.exhibits_without_mentions());

  // A user who set `verbose` gets every message, and the result last.
  const Json printed = base::json_or_null(ended.output);
  const Json& result = printed.is_array() && !printed.empty() ? printed.back() : printed;
  if (!ended.ok() || base::member(result, "is_error") != false) {
    const auto errors = base::strings_in(base::member(result, "errors"));
    const std::string complaint =
        base::string_member(result, "result").value_or(errors.empty() ? ended.complaint() : errors.front());
    session.fail(claude_error_status(result, complaint), complaint);
  }
  const Json& answer = base::member(result, "structured_output");
  if (answer.is_null()) throw base::JsonError("it answered in prose");
  const Json::object_t& models = base::members(base::member(result, "modelUsage"));
  return {models.size() == 1 ? models.begin()->first : "", answer};
}

}  // namespace

const AgentProgram k_claude_code_program{.title = "Claude Code",
                                         .command = "claude",
                                         .default_model = "haiku",
                                         .how_to_sign_in = "Run `claude` and enter /login.",
                                         .settings_files = claude_settings_files,
                                         .variables = claude_variables,
                                         .ask = ask_claude_code};

}  // namespace proofgate::gate
