#include <re2/re2.h>
#include <toml++/toml.h>

#include <sstream>

#include "base/json_reader.hpp"
#include "base/text.hpp"
#include "gate/judges/agents/agent_session.hpp"

namespace proofgate::gate {
namespace {

// Everything that would add a tool, a hook or text to the request.
constexpr std::string_view k_bare_codex = R"(
approval_policy = "never"
web_search = "disabled"
project_doc_max_bytes = 0
project_root_markers = []
include_environment_context = false
include_permissions_instructions = false
check_for_update_on_startup = false
agents.enabled = false
analytics.enabled = false
skills.include_instructions = false
skills.bundled.enabled = false
tools.experimental_request_user_input.enabled = false

[features]
apps = false
goals = false
hooks = false
image_generation = false
memories = false
plugins = false
shell_snapshot = false
shell_tool = false
unbounded_connection_retries = false
view_image = false
)";

// The user's settings that say where questions go, and under which account.
constexpr std::array k_codex_provider_keys{"model_provider",   "model_providers",     "openai_base_url",
                                           "chatgpt_base_url", "forced_login_method", "forced_chatgpt_workspace_id"};

fs::path codex_home() { return agent_folder("CODEX_HOME", ".codex"); }

toml::table users_codex_settings() {
  const fs::path file = codex_home() / "config.toml";
  try {
    return toml::parse(base::read_file_if_present(file).value_or(""));
  } catch (const toml::parse_error& error) {
    throw base::UsageError(fmt::format("{}: not valid TOML at line {}: {}", file.string(), error.source().begin.line,
                                       error.description()));
  }
}

std::vector<fs::path> codex_settings_files() {
  return {codex_home() / "config.toml", codex_home() / "auth.json", "/etc/codex"};
}

std::vector<std::string> codex_variables() {
  std::vector<std::string> names{"CODEX_API_KEY", "CODEX_HOME"};
  const toml::table settings = users_codex_settings();
  const std::string provider = settings["model_provider"].value_or(std::string());
  if (auto name = settings["model_providers"][provider]["env_key"].value<std::string>())
    names.push_back(std::move(*name));
  return names;
}

// Some tools belong to the model's entry in Codex's catalogue, and no setting takes them away.
std::string catalogue_without_tools(const AgentSession& session) {
  const base::ProcessResult ended = session.run({"debug", "models", "--bundled"});
  if (!ended.ok()) session.fail(0, ended.complaint());
  const Json catalogue = base::parse_json(ended.output);
  const auto models = base::JsonReader(catalogue)["models"].items(1);
  const auto listed = std::ranges::find(models, session.judge.model,
                                        [](const base::JsonReader& model) { return model["slug"].text(); });
  Json entry = (listed == models.end() ? models.front() : *listed).json();
  // Another provider's model speaks the plain API.
  if (listed == models.end()) entry.update({{"slug", session.judge.model}, {"use_responses_lite", false}});
  entry.update({{"tool_mode", nullptr},
                {"apply_patch_tool_type", nullptr},
                {"experimental_supported_tools", Json::array()},
                {"supports_search_tool", false},
                {"shell_type", "disabled"}});
  entry.erase("multi_agent_version");
  return base::dump_json({{"models", Json::array({entry})}});
}

// A home of its own, since the user's AGENTS.md loads from theirs whatever the settings say. Codex renews its token
// through the link.
void make_codex_home(AgentSession& session) {
  const fs::path home = session.folder.path() / "codex";
  create_directory(home);
  session.environment["CODEX_HOME"] = home;
  session.link("codex/auth.json", codex_home() / "auth.json");
  const std::string catalogue = base::Cache(session.judge.cache)
                                    .remember_of_file("Codex's entry for " + session.judge.model, session.judge.program,
                                                      [&] { return catalogue_without_tools(session); });

  toml::table settings = toml::parse(k_bare_codex);
  const toml::table users = users_codex_settings();
  for (const char* key : k_codex_provider_keys) {
    if (const toml::node* value = users.get(key)) settings.insert(key, *value);
  }
  settings.insert("model_instructions_file", session.write("instructions.md", session.prompt.instructions).string());
  settings.insert("model_catalog_json", session.write("models.json", catalogue).string());
  std::ostringstream text;
  text << settings;
  session.write("codex/config.toml", text.str());
}

// Codex gives the status only as part of its message.
std::int64_t codex_error_status(const std::string& complaint) {
  std::int64_t status = 0;
  if (RE2::PartialMatch(complaint, R"(status:? (\d{3})\b)", &status)) return status;
  if (RE2::PartialMatch(complaint, "(?i)usage limit|quota")) return 429;
  return RE2::PartialMatch(complaint, "(?i)sign in again|Missing environment variable") ? 401 : 0;
}

Reply ask_codex(AgentSession& session) {
  make_codex_home(session);
  const base::ProcessResult ended =
      session.run({"exec", "--ignore-rules", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only",
                   "--model", session.judge.model, "--output-schema",
                   session.write("schema.json", base::dump_json(session.prompt.schema)), "--json", "-"},
                  fenced_exhibits(session.prompt));

  std::string answer;
  std::string complaint = ended.complaint();
  bool is_complete = false;
  for (const std::string_view line : base::lines(ended.output)) {
    const Json event = base::json_or_null(line);
    const Json& item = base::member(event, "item");
    if (base::member(item, "type") == "agent_message") answer = base::string_member(item, "text").value_or("");
    complaint = base::string_member(base::member(event, "error"), "message").value_or(complaint);
    is_complete = base::member(event, "type") == "turn.completed";
  }
  if (!ended.ok() || !is_complete) session.fail(codex_error_status(complaint), complaint);
  return {"", base::parse_json(answer)};
}

}  // namespace

const AgentProgram k_codex_program{.title = "Codex",
                                   .command = "codex",
                                   .default_model = "gpt-6-luna",
                                   .how_to_sign_in = "Run `codex login`, or set its provider's key.",
                                   .settings_files = codex_settings_files,
                                   .variables = codex_variables,
                                   .ask = ask_codex};

}  // namespace proofgate::gate
