#include "source/git.hpp"

#include <sstream>

#include "base/text.hpp"
#include "evidence/redaction.hpp"

namespace proofgate::source {
namespace {

base::Environment git_environment(Git::Reach reach) {
  base::Environment environment = base::current_environment();
  // Inside a git hook, variables such as GIT_DIR and GIT_INDEX_FILE would point us at another repository.
  std::erase_if(environment, [](const auto& entry) {
    const std::string& name = entry.first;
    return name.starts_with("GIT_") && !name.starts_with("GIT_SSL_") && name != "GIT_EXEC_PATH" &&
           name != "GIT_CONFIG_GLOBAL" && name != "GIT_CONFIG_SYSTEM" && name != "GIT_CONFIG_NOSYSTEM";
  });
  environment["LC_ALL"] = "C";
  environment["GIT_TERMINAL_PROMPT"] = "0";
  environment["GIT_ASKPASS"] = "";
  environment["GIT_SSH_COMMAND"] = "ssh -oBatchMode=yes";
  environment["GIT_OPTIONAL_LOCKS"] = "0";
  // A replacement ref would put other content under the commit's id.
  environment["GIT_NO_REPLACE_OBJECTS"] = "1";
  // A partial clone would otherwise fetch missing objects, by whatever command its configuration names.
  environment["GIT_ALLOW_PROTOCOL"] = reach == Git::Reach::network ? "https:http:ssh:git:file" : "none";
  return environment;
}

}  // namespace

Git Git::ignoring_working_tree() const {
  Git git = *this;
  git.ignores_working_tree_ = true;
  return git;
}

base::Command Git::command(std::initializer_list<std::string> arguments) const {
  base::Command command{.arguments = {"git"}, .environment = git_environment(reach_)};
  for (const char* setting : {"core.hooksPath=/dev/null", "core.fsmonitor=false", "credential.helper=", "gc.auto=0",
                              "maintenance.auto=false", "http.lowSpeedLimit=1", "http.lowSpeedTime=30"}) {
    command.arguments.insert(command.arguments.end(), {"-c", setting});
  }
  if (!directory_.empty()) command.arguments.push_back("--git-dir=" + directory_.string());
  // In quotes, since the variable is a list.
  if (std::error_code absent; exists(more_objects_, absent))
    command.environment["GIT_ALTERNATE_OBJECT_DIRECTORIES"] = (std::ostringstream() << more_objects_).str();
  if (ignores_working_tree_) command.arguments.emplace_back("--work-tree=/");
  command.arguments.insert(command.arguments.end(), arguments);
  return command;
}

base::ProcessResult Git::run(std::initializer_list<std::string> arguments, const base::Deadline& deadline) const {
  return base::run_process(command(arguments), deadline);
}

std::string Git::output(const base::Command& command, const base::Deadline& deadline) {
  auto result = base::run_process(command, deadline);
  if (!result.ok()) throw base::Error("git failed: " + evidence::redact(result.complaint()));
  return std::move(result.output);
}

void Git::turn_off_filters(base::Command& command, const base::Deadline& deadline) const {
  const std::string keys = run({"config", "--name-only", "--null", "--get-regexp", "^filter\\."}, deadline).output;
  int count = 0;
  for (const std::string_view key : base::split(keys, '\0')) {
    if (key.empty()) continue;
    command.environment[fmt::format("GIT_CONFIG_KEY_{}", count)] = key;
    command.environment[fmt::format("GIT_CONFIG_VALUE_{}", count++)] = "";
  }
  command.environment["GIT_CONFIG_COUNT"] = std::to_string(count);
}

std::optional<std::string> Git::find_commit(const std::string& revision, const base::Deadline& deadline) const {
  const auto result = run({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"}, deadline);
  if (!result.ok()) return std::nullopt;
  return std::string(base::trim(result.output));
}

}  // namespace proofgate::source
