#include "hooks/setup/launch.hpp"

#include <pwd.h>
#include <re2/re2.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "gate/judges/agents/agent_judge.hpp"

namespace proofgate::hooks {
namespace {

// The hook's own margin, and what it does before it waits.
constexpr std::chrono::seconds k_turn_end_margin{30};

// Two hearings by the slowest judge, and the hook's own margin. A judge with the default limit fits even when none is
// set, so that adding one changes no entry.
std::chrono::seconds timeout_for(const std::vector<gate::Judge>& judges) {
  std::chrono::milliseconds slowest = gate::Judge().timeout;
  for (const gate::Judge& judge : judges) slowest = std::max(slowest, judge.timeout);
  return 2 * std::chrono::ceil<std::chrono::seconds>(slowest) + std::chrono::seconds(20);
}

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (std::string word : words) {
    if (!RE2::FullMatch(word, R"([\w@%+=:,./-]+)")) {
      RE2::GlobalReplace(&word, "'", R"('\\'')");
      word = fmt::format("'{}'", word);
    }
    line += (line.empty() ? "" : " ") + word;
  }
  return line;
}

std::string path_for_settings(const fs::path& path) {
  if (base::printable(path.string()) == path.string()) return path;
  throw base::UsageError(
      fmt::format("The path {} is not plain UTF-8 text, so settings cannot hold it. Use another.", path.string()));
}

}  // namespace

Launch::Launch(const std::vector<gate::Judge>& judges, std::chrono::seconds turn_wait)
    : program_(path_for_settings(fs::read_symlink("/proc/self/exe"))),
      timeout_(timeout_for(judges)),
      turn_end_timeout_(std::max(timeout_, turn_wait + k_turn_end_margin)) {
  for (const gate::Judge& judge : judges) {
    for (std::string& name : gate::judge_variables(judge)) judges_variables_.insert(std::move(name));
  }
  if (const auto home = base::variable(k_home_variables.front())) {
    variables_[k_home_variables.front()] = path_for_settings(fs::absolute(*home).lexically_normal());
    return;
  }
  for (const char* name : k_home_variables) {
    if (const auto folder = base::variable(name)) variables_[name] = path_for_settings(*folder);
  }
}

std::vector<std::string> Launch::words(std::initializer_list<std::string_view> arguments) const {
  std::vector<std::string> all;
  if (!variables_.empty()) all.emplace_back("env");
  for (const auto& [name, value] : variables_) all.push_back(fmt::format("{}={}", name, value));
  // To env, and to a shell, a word with "=" may be one more variable.
  if (program_.contains('=')) all.insert(all.end(), {"sh", "-c", R"(exec "$0" "$@")"});
  all.push_back(program_);
  all.insert(all.end(), arguments.begin(), arguments.end());
  return all;
}

std::string Launch::hook_command(const HostLayout& host, std::chrono::seconds timeout) const {
  const std::string command = shell_line(words({"hook", host.name}));
  return host.timeout_unit.count() == 0 ? command : fmt::format("{} --timeout {}", command, timeout.count());
}

bool Launch::is_hook_command(const std::string& command, std::string_view host) const {
  constexpr std::string_view k_word = R"((?:[^\s'";&|]|'[^']*'|"[^"]*"|\\')+)";
  const RE2 pattern(fmt::format(R"((?:env )?(?:{0} )*?({0}) hook {1})", k_word, host));
  std::string bare = command;
  RE2::Replace(&bare, R"( --timeout \d+$)", "");
  std::string program;
  return bare == shell_line(words({"hook", host})) ||
         (RE2::FullMatch(bare, pattern, &program) && fs::path(program).filename().string().contains("proofgate"));
}

Json Launch::server() const {
  Json entry{{"command", program_}, {"args", {"mcp"}}};
  for (const auto& [name, value] : variables_) entry["env"][name] = value;
  return entry;
}

Json Launch::server_over_ssh(const std::string& destination) const {
  if (!RE2::FullMatch(destination, R"([^\s-]\S*)"))
    throw base::UsageError("--ssh takes what you would give to ssh, such as me@buildbox.");
  // No terminal and no prompt: either would get in the way of the protocol.
  return {{"command", "ssh"}, {"args", {"-T", "-o", "BatchMode=yes", destination, shell_line(words({"mcp"}))}}};
}

Json Launch::server_in_wsl() const {
  std::vector<std::string> arguments = words({"mcp"});
  arguments.insert(arguments.begin(), "--exec");
  if (const auto name = base::variable("WSL_DISTRO_NAME"))
    arguments.insert(arguments.begin(), {"--distribution", *name});
  return {{"command", "wsl.exe"}, {"args", arguments}};
}

std::string own_ssh_destination() {
  utsname machine{};
  uname(&machine);
  const passwd* user = getpwuid(getuid());
  return user == nullptr ? machine.nodename : fmt::format("{}@{}", user->pw_name, machine.nodename);
}

}  // namespace proofgate::hooks
