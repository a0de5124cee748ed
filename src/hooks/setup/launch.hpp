#pragma once

#include <set>

#include "gate/settings.hpp"
#include "hooks/setup/host_layout.hpp"

namespace proofgate::hooks {

// A host that is started from a desktop, or that filters variables, would lose these and so find another policy.
constexpr std::array k_home_variables{"PROOFGATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"};

// How a host starts this very program, with the home and the judges that it has now.
class Launch {
 public:
  explicit Launch(const std::vector<gate::Judge>& judges = {}, std::chrono::seconds turn_wait = {});

  // How long a host must wait for an answer.
  std::chrono::seconds timeout() const { return timeout_; }
  std::chrono::seconds turn_end_timeout() const { return turn_end_timeout_; }
  // The names of the variables that the judges need.
  const std::set<std::string>& judges_variables() const { return judges_variables_; }

  // For a shell.
  std::string hook_command(const HostLayout& host, std::chrono::seconds timeout) const;
  // Whether set-up wrote this command, perhaps for a Proofgate in another place.
  bool is_hook_command(const std::string& command, std::string_view host) const;

  // Entries for a host's list of MCP servers.
  Json server() const;
  Json server_over_ssh(const std::string& destination) const;
  Json server_in_wsl() const;

 private:
  std::vector<std::string> words(std::initializer_list<std::string_view> arguments) const;

  std::string program_;
  base::Environment variables_;
  std::chrono::seconds timeout_;
  std::chrono::seconds turn_end_timeout_;
  std::set<std::string> judges_variables_;
};

// USER@MACHINE, for this user on this machine.
std::string own_ssh_destination();

}  // namespace proofgate::hooks
