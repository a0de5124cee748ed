#include "gate/judges/agents/agent_session.hpp"

namespace proofgate::gate {
namespace {

constexpr int k_gemini_no_credential_exit = 41;

// An API key only: Google's terms forbid other software to use Gemini CLI's sign-in.
constexpr std::string_view k_bare_gemini = R"({
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "privacy": {"usageStatisticsEnabled": false},
  "general": {"maxAttempts": 1},
  "advanced": {"ignoreLocalEnv": true},
  "hooksConfig": {"enabled": false},
  "tools": {"core": []},
  "skills": {"enabled": false},
  "experimental": {"enableAgents": false},
  "context": {"fileName": "NO-SUCH-FILE.md", "includeDirectoryTree": false}
})";

fs::path users_gemini_variables() { return agent_folder("GEMINI_CLI_HOME", "") / ".gemini/.env"; }

std::vector<fs::path> gemini_settings_files() { return {users_gemini_variables(), "/etc/gemini-cli"}; }

std::vector<std::string> gemini_variables() { return {"GEMINI_API_KEY", "GEMINI_CLI_HOME", "GOOGLE_GEMINI_BASE_URL"}; }

// A home of its own, since it reads the user's GEMINI.md from theirs, and saves every session there.
void make_gemini_home(AgentSession& session) {
  Json settings = base::parse_json(k_bare_gemini);
  const Json format{{"responseMimeType", "application/json"}, {"responseJsonSchema", session.prompt.schema}};
  const Json for_any_model{{"match", {{"overrideScope", "core"}}},
                           {"modelConfig", {{"generateContentConfig", format}}}};
  settings["modelConfigs"]["customOverrides"] = Json::array({for_any_model});
  session.write(".gemini/settings.json", base::dump_json(settings));
  // It takes the first such file on the way up from its folder, so there must be one.
  session.write(".gemini/.env", base::read_file_if_present(users_gemini_variables()).value_or(""));
  session.environment["GEMINI_CLI_HOME"] = session.folder.path();
  session.environment["GEMINI_SYSTEM_MD"] = session.write("instructions.md", session.prompt.instructions);
  session.environment["GEMINI_CLI_TRUST_WORKSPACE"] = "true";
  session.environment["GEMINI_CLI_NO_RELAUNCH"] = "true";
  // Set but empty, it would hide the file's value.
  if (!base::variable("GEMINI_API_KEY")) session.environment.erase("GEMINI_API_KEY");
}

// An indented JSON object ends what it prints on standard error.
[[noreturn]] void report_gemini_error(const AgentSession& session, const base::ProcessResult& ended) {
  const std::size_t start = ("\n" + ended.errors).rfind("\n{\n");
  const Json report = start == std::string::npos ? Json() : base::json_or_null(ended.errors.substr(start));
  const Json& error = base::member(report, "error");
  const Json& code = base::member(error, "code");
  const std::string complaint = base::string_member(error, "message").value_or(ended.complaint());
  // Google answers a wrong key with 400.
  if (ended.exit_code == k_gemini_no_credential_exit || complaint.contains("API_KEY_INVALID"))
    session.fail(401, complaint);
  session.fail(code.is_number_integer() ? code.get<std::int64_t>() : 0, complaint);
}

Reply ask_gemini(AgentSession& session) {
  make_gemini_home(session);
  const base::ProcessResult ended = session.run({"--extensions", "none", "--allowed-mcp-server-names", "none",
                                                 "--model", session.judge.model, "--output-format", "json"},
                                                session.exhibits_without_mentions());
  if (!ended.ok()) report_gemini_error(session, ended);
  const Json result = base::parse_json(ended.output);
  if (result.contains("error")) session.fail(0, base::dump_json(result["error"]));
  const Json::object_t& models = base::members(base::member(base::member(result, "stats"), "models"));
  return {models.size() == 1 ? models.begin()->first : "",
          base::parse_json(base::string_member(result, "response").value_or(""))};
}

}  // namespace

const AgentProgram k_gemini_program{
    .title = "Gemini CLI",
    .command = "gemini",
    .default_model = "flash",
    .how_to_sign_in = "Set GEMINI_API_KEY, here or in ~/.gemini/.env; a Google sign-in is never used.",
    .settings_files = gemini_settings_files,
    .variables = gemini_variables,
    .ask = ask_gemini};

}  // namespace proofgate::gate
