#include "app/application.hpp"

#include <unistd.h>

#include <array>

#include "app/ecosystems.hpp"
#include "app/keys/fleet_keys.hpp"
#include "base/text.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace proofgate::app {

Application::Application(Home home)
    : home_(std::move(home)),
      configuration_(Configuration::read(home_.configuration_file)),
      host_{base::Cache(home_.cache),
            {base::variable("PROOFGATE_GIT_MIRROR"), home_.snapshots(), configuration_.repository_limits},
            configuration_.limits,
            // Package managers keep their global configuration, credentials included, in their prefix.
            {home_.configuration_file.parent_path(), home_.data, home_.cache, base::variable("HOME").value_or("/"),
             "/usr/etc", "/usr/local/etc"},
            all_ecosystems()},
      keys_(home_.keys()) {
  for (gate::Judge& judge : configuration_.gate.judges) judge.cache = home_.cache;
}

std::optional<store::PostgresSettings> Application::postgres() const {
  const auto url = base::variable("PROOFGATE_DATABASE");
  if (!url) return std::nullopt;
  std::array<char, 256> host_name{};
  gethostname(host_name.data(), host_name.size() - 1);
  store::PostgresSettings settings = configuration_.database;
  settings.url = *url;
  settings.machine = base::printable(fmt::format("{}:{}", host_name.data(), (home_.data / "").string()));
  return settings;
}

store::Store& Application::store() {
  const std::lock_guard lock(store_mutex_);
  if (store_) return *store_;
  const auto shared = postgres();
  base::make_private_folder(home_.data);
  auto opened = shared ? store::open_postgres_store(*shared) : store::open_sqlite_store(home_.database());
  opened->runs().recover_abandoned();
  store_ = std::move(opened);
  return *store_;
}

signing::Signer Application::signer() {
  store::Fleet* fleet = store().fleet();
  return fleet != nullptr && holds_signing_key(*fleet, keys_) ? agree_on_signer(*fleet, keys_) : keys_.active();
}

const gate::Gate& Application::gate() {
  const std::lock_guard lock(gate_mutex_);
  if (!gate_) gate_.emplace(gate::with_environment(configuration_.gate, base::current_environment()));
  return *gate_;
}

}  // namespace proofgate::app
