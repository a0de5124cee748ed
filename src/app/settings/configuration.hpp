#pragma once

#include <chrono>

#include "app/settings/server_settings.hpp"
#include "gate/settings.hpp"
#include "sandbox/limits.hpp"
#include "source/tree.hpp"
#include "store/postgres/postgres_store.hpp"

namespace proofgate::app {

constexpr std::chrono::seconds k_max_timeout = std::chrono::days(1);

// config.toml, with the defaults for what it leaves out.
struct Configuration {
  std::chrono::seconds timeout = std::chrono::minutes(10);
  sandbox::Limits limits;
  source::SizeLimits repository_limits;
  std::uint64_t cache_bytes = 10 * base::k_gib;
  std::chrono::days log_lifetime{30};
  // The URL and the machine are not in the file.
  store::PostgresSettings database;
  gate::Settings gate;
  ServerSettings server;

  // Throws base::UsageError.
  static Configuration read(const fs::path& file);
};

}  // namespace proofgate::app
