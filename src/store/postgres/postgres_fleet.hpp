#pragma once

#include "store/fleet.hpp"
#include "store/postgres/postgres_address.hpp"
#include "store/sql/database.hpp"

namespace proofgate::store {

class PostgresFleet final : public Fleet {
 public:
  PostgresFleet(Database& database, PostgresAddress address, std::string machine)
      : database_(database), address_(std::move(address)), machine_(std::move(machine)) {}

  std::unique_ptr<Subscription> subscribe(News news, std::function<void()> on_news) override;
  std::optional<std::string> settle_next(const std::function<Ending(const HandedIn&)>& settle) override;

  std::vector<FleetKey> keys() override;
  void publish_key(const std::string& id, const signing::PublicKey& key) override;
  void sign_with(const std::string& id, const std::string& predecessor) override;
  bool withdraw_key(const std::string& id) override;

  void allow_worker(const std::string& role) override;
  std::vector<CopiedTable> import_sqlite(const fs::path& file) override;

 private:
  Database& database_;
  PostgresAddress address_;
  std::string machine_;
};

}  // namespace proofgate::store
