#pragma once

#include <mutex>

#include "app/settings/configuration.hpp"
#include "app/settings/home.hpp"
#include "gate/gate.hpp"
#include "runner/verification.hpp"
#include "signing/key_ring.hpp"
#include "store/postgres/postgres_store.hpp"

namespace proofgate::app {

// What every use case works with. Safe on several threads.
class Application {
 public:
  explicit Application(Home home = Home::from_environment());

  const Home& home() const { return home_; }
  const Configuration& configuration() const { return configuration_; }
  const runner::Host& host() const { return host_; }
  const signing::KeyRing& keys() const { return keys_; }
  // Nothing unless PROOFGATE_DATABASE is set.
  std::optional<store::PostgresSettings> postgres() const;
  // Opened on first use, which also ends or requeues the runs of processes that died.
  store::Store& store();
  // The key that a shared database names, if it is here, or else the ring's active key.
  signing::Signer signer();
  // Made on first use, so that a wrong variable of the gate's stops only what needs it. Throws base::UsageError.
  const gate::Gate& gate();
  // In place of the configured one, before its first use.
  void use_gate(gate::Settings settings) { gate_.emplace(std::move(settings)); }

 private:
  Home home_;
  Configuration configuration_;
  runner::Host host_;
  signing::KeyRing keys_;
  std::mutex store_mutex_;
  std::unique_ptr<store::Store> store_;
  std::mutex gate_mutex_;
  std::optional<gate::Gate> gate_;
};

}  // namespace proofgate::app
