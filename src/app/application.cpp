#include "app/application.hpp"

#include "store/sqlite_store.hpp"

namespace proofgate::app {

Application::Application(Home home)
    : home_(std::move(home)),
      configuration_(Configuration::read(home_.configuration_file)),
      host_{base::Cache(home_.cache),
            {base::variable("PROOFGATE_GIT_MIRROR"), configuration_.repository_limits},
            configuration_.limits,
            // npm keeps its global configuration, credentials included, in its prefix.
            {home_.configuration_file.parent_path(), home_.data, home_.cache, base::variable("HOME").value_or("/"),
             "/usr/etc", "/usr/local/etc"}},
      keys_(home_.keys()) {}

store::Store& Application::store() {
  const std::lock_guard lock(store_mutex_);
  if (store_) return *store_;
  if (base::variable("PROOFGATE_DATABASE")) {
    throw base::UsageError("PROOFGATE_DATABASE is set, but this version keeps its data only in SQLite; unset it.");
  }
  base::make_private_folder(home_.data);
  auto opened = store::open_sqlite_store(home_.database());
  opened->runs().recover_abandoned();
  store_ = std::move(opened);
  return *store_;
}

const gate::Gate& Application::gate() {
  const std::lock_guard lock(gate_mutex_);
  if (!gate_) gate_.emplace(gate::with_environment(configuration_.gate, base::current_environment()));
  return *gate_;
}

}  // namespace proofgate::app
