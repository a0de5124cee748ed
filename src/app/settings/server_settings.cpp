#include "app/settings/server_settings.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::app {

ServerSettings ServerSettings::read(const config::SettingsTable& table) {
  table.allow_only({"url", "trust_proxy", "connections", "idle_seconds", "requests_per_minute", "fetches_per_minute",
                    "log_reads", "private_repositories"});
  ServerSettings settings;
  if (const auto url = table.text("url");
      url && !RE2::FullMatch(base::ascii_lower(*url), R"((https?://[\w.:\[\]-]+)/?)", &settings.url)) {
    table.fail("url", "must be a scheme and a host with no path, such as https://verify.example.com");
  }
  if (const auto trust = table.boolean("trust_proxy")) settings.trust_proxy = *trust;
  if (const auto count = table.integer("connections", 8, 100'000)) settings.connections = *count;
  if (const auto seconds = table.integer("idle_seconds", 1, 3600)) settings.idle_time = std::chrono::seconds(*seconds);
  if (const auto count = table.integer("requests_per_minute", 1, 100'000'000)) settings.requests_per_minute = *count;
  if (const auto count = table.integer("fetches_per_minute", 1, 100'000'000)) settings.fetches_per_minute = *count;
  if (const auto log = table.boolean("log_reads")) settings.log_reads = *log;
  settings.private_repositories = table.boolean("private_repositories").value_or(false);
  return settings;
}

}  // namespace proofgate::app
