#include "gate/judges/agents/agent_session.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "gate/remote.hpp"

namespace proofgate::gate {
namespace {

constexpr std::size_t k_max_agent_output_bytes = 16 * base::k_mib;
constexpr std::size_t k_max_complaint_units = 400;
constexpr const char* k_empty_folder = "work";

}  // namespace

AgentSession::AgentSession(const Judge& asked, const Prompt& question, const base::Deadline& limit)
    : judge(asked), prompt(question), deadline(limit), folder(base::Cache(asked.cache)) {
  permissions(folder.path(), fs::perms::owner_all);
  create_directory(folder.path() / k_empty_folder);
  // Gemini CLI leaves the question there after an error.
  create_directory(folder.path() / "tmp");
  environment["TMPDIR"] = folder.path() / "tmp";
  environment["PWD"] = folder.path() / k_empty_folder;
  // A launcher script needs `node`, which a version manager keeps beside it and a desktop's PATH lacks.
  environment["PATH"] =
      fmt::format("{}:{}", base::variable("PATH").value_or("/usr/bin:/bin"), judge.program.parent_path().string());
  environment[k_judging_variable] = base::name_of(judge.api);
}

fs::path AgentSession::write(const fs::path& name, std::string_view content) const {
  base::write_file(folder.path() / name, content, 0600);
  return folder.path() / name;
}

void AgentSession::link(const fs::path& name, const fs::path& target) const {
  if (exists(target)) create_symlink(target, folder.path() / name);
}

std::string AgentSession::exhibits_without_mentions() const {
  std::string text = fenced_exhibits(prompt);
  RE2::GlobalReplace(&text, "@", R"(\\u0040)");
  return text;
}

base::ProcessResult AgentSession::run(std::vector<std::string> arguments, std::string input) const {
  arguments.insert(arguments.begin(), judge.program.string());
  return base::run_process({.arguments = std::move(arguments),
                            .environment = environment,
                            .directory = folder.path() / k_empty_folder,
                            .input = std::move(input),
                            .max_output_bytes = k_max_agent_output_bytes},
                           deadline);
}

void AgentSession::fail(std::int64_t status, std::string_view complaint) const {
  Remote party{.name = judge_title(judge)};
  for (const std::string& name : judge_variables(judge)) {
    if (is_secret_variable(name)) party.secrets.push_back(setting(environment, name));
  }
  const std::string said(base::head(party.without_secrets(std::string(base::trim(complaint))), k_max_complaint_units));
  if (status == 401 || status == 403)
    party.fail(fmt::format("it is signed out. {} It said: {}", agent_program(judge.api).how_to_sign_in, said));
  if (status == 402 || status == 429)
    party.fail(fmt::format("it is over its quota. Wait, or raise the plan's limit. It said: {}", said));
  party.fail(fmt::format("it failed: {}", said));
}

fs::path agent_folder(const char* variable, const fs::path& below_home) {
  if (const auto named = base::variable(variable)) return fs::absolute(*named);
  return fs::absolute(base::variable("HOME").value_or("/")) / below_home;
}

}  // namespace proofgate::gate
