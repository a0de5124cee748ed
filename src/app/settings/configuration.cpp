#include "app/settings/configuration.hpp"

#include "app/settings/gate_configuration.hpp"
#include "config/settings_table.hpp"

namespace proofgate::app {
namespace {

using config::SettingsTable;

void read_size(const SettingsTable& table, std::string_view key, std::int64_t min_mib, std::uint64_t& bytes) {
  if (const auto mib = table.integer(key, min_mib, 100'000'000)) bytes = *mib * base::k_mib;
}

void read_limits(const SettingsTable& limits, Configuration& configuration) {
  limits.allow_only(
      {"timeout_seconds", "memory_mib", "tasks", "disk_mib", "output_mib", "repository_mib", "repository_files"});
  if (const auto seconds = limits.integer("timeout_seconds", 1, k_max_timeout.count())) {
    configuration.timeout = std::chrono::seconds(*seconds);
  }
  read_size(limits, "memory_mib", 16, configuration.limits.memory_bytes);
  read_size(limits, "disk_mib", 1, configuration.limits.disk_bytes);
  read_size(limits, "output_mib", 1, configuration.limits.output_bytes);
  read_size(limits, "repository_mib", 1, configuration.repository_limits.bytes);
  if (const auto tasks = limits.integer("tasks", 8, 1'000'000)) configuration.limits.tasks = *tasks;
  if (const auto files = limits.integer("repository_files", 1, 10'000'000))
    configuration.repository_limits.files = *files;
}

void read_storage(const SettingsTable& storage, Configuration& configuration) {
  storage.allow_only({"cache_mib", "log_days", "connections", "lease_seconds"});
  if (const auto count = storage.integer("connections", 2, 1000)) configuration.database.connections = *count;
  if (const auto seconds = storage.integer("lease_seconds", 2, 3600))
    configuration.database.lease = std::chrono::seconds(*seconds);
  read_size(storage, "cache_mib", 0, configuration.cache_bytes);
  if (const auto days = storage.integer("log_days", 0, 36'500)) configuration.log_lifetime = std::chrono::days(*days);
}

}  // namespace

Configuration Configuration::read(const fs::path& file) {
  const SettingsTable settings = SettingsTable::read(file);
  settings.allow_only({"limits", "storage", "gate", "judges", "reputation", "server"});
  Configuration configuration{.gate = read_gate_settings(settings),
                              .server = ServerSettings::read(settings.table("server"))};
  read_limits(settings.table("limits"), configuration);
  read_storage(settings.table("storage"), configuration);
  return configuration;
}

}  // namespace proofgate::app
