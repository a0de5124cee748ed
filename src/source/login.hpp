#pragma once

#include "base/process.hpp"

namespace proofgate::source {

// A credential for one git host.
struct Login {
  std::string user;
  std::string secret;
  // For a message, as in "the token in GH_TOKEN".
  std::string description;

  // From GH_TOKEN or else GITHUB_TOKEN.
  static std::optional<Login> from_environment();
  // From the user's credential helpers, which may not prompt, and are never told to store or erase anything.
  static std::optional<Login> from_helpers(const std::string& address, const base::Deadline& deadline);

  // To a git command, through its environment, which no process list shows. Git then follows no redirect.
  void give_to(base::Command& git, const std::string& address) const;
};

// The scheme, host and port of a URL.
std::string origin_of(const std::string& address);

// Keeps a git command from the logins that git would use unasked: ~/.netrc, extra headers, and rewritten addresses.
void withhold_logins(base::Command& git, const std::string& address);

}  // namespace proofgate::source
