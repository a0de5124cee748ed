#pragma once

#include <chrono>
#include <string>

#include "config/settings_table.hpp"

namespace proofgate::app {

// The [server] table of config.toml.
struct ServerSettings {
  // Where a proxy offers the service, with no path. Empty when there is none.
  std::string url;
  // Whether a client's address is the last one in X-Forwarded-For.
  bool trust_proxy = false;
  std::size_t connections = 512;
  std::chrono::seconds idle_time{30};
  // For each address that sends no token. Fetches are inspections and submissions.
  std::size_t requests_per_minute = 600;
  std::size_t fetches_per_minute = 20;
  bool log_reads = false;
  // Whether token holders may read what this process's git credentials can.
  bool private_repositories = false;

  bool has_proxy() const { return !url.empty() || trust_proxy; }

  static ServerSettings read(const config::SettingsTable& table);
};

}  // namespace proofgate::app
