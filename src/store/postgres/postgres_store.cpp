#include "store/postgres/postgres_store.hpp"

#include "store/postgres/listener.hpp"
#include "store/postgres/postgres_connection.hpp"
#include "store/postgres/postgres_fleet.hpp"
#include "store/postgres/postgres_lease.hpp"
#include "store/postgres/postgres_schema.hpp"
#include "store/postgres/worker_role.hpp"
#include "store/sql/sql_runs.hpp"
#include "store/sql/sql_store.hpp"

namespace proofgate::store {
namespace {

Database::Connect connector_for(const PostgresAddress& address) {
  return [address] { return std::make_unique<PostgresConnection>(address); };
}

// A run is held by a lease, which the database's clock ends.
class PostgresRuns final : public SqlRuns {
 public:
  PostgresRuns(Database& database, const PostgresSettings& settings)
      : SqlRuns(database, settings.machine), holder_(settings.machine), lease_(settings.lease) {}

  std::unique_ptr<Claim> start(const RunRequest& request) override {
    const auto asked_at = PostgresLease::Clock::now();
    LeaseTerms terms;
    database().transaction(Durability::power_cut, [&](Connection& connection) {
      const std::string id = insert(connection, request, {place_of(Pool::this_machine)});
      terms =
          connection.find("SELECT * FROM lease_run(?, ?, ?)", {id, holder_, lease_.count()}, read_lease_terms).value();
    });
    return std::make_unique<PostgresLease>(std::move(terms), database(), lease_, asked_at);
  }

  std::unique_ptr<Claim> claim(Pool pool) override {
    return take_lease(database(), "SELECT * FROM lease_next(?, ?, ?)", {place_of(pool), holder_, lease_.count()},
                      lease_);
  }

 private:
  std::vector<std::string> find_abandoned(Statements& statements) override {
    return statements.collect(
        "SELECT id FROM runs WHERE status = 'RUNNING' AND report IS NULL AND lease_until <= now_ms() "
        "FOR UPDATE SKIP LOCKED",
        {}, first_text);
  }

  std::string holder_;
  std::chrono::milliseconds lease_;
};

class PostgresStore final : public SqlStore {
 public:
  PostgresStore(const PostgresAddress& address, const PostgresSettings& settings)
      : SqlStore(connector_for(address), settings.connections, Database::Writers::many, settings.machine),
        location_(address.description()),
        runs_(database(), settings),
        fleet_(database(), address, settings.machine) {
    migrate_postgres(database(), location_);
  }

  RunStore& runs() override { return runs_; }
  Fleet* fleet() override { return &fleet_; }
  std::string location() const override { return location_; }

 private:
  std::string location_;
  PostgresRuns runs_;
  PostgresFleet fleet_;
};

class PostgresWorkerAccess final : public WorkerAccess {
 public:
  explicit PostgresWorkerAccess(const PostgresSettings& settings)
      : settings_(settings),
        address_(settings.url),
        database_(connector_for(address_), settings.connections, Database::Writers::many) {}

  std::unique_ptr<Lease> claim() override {
    return take_lease(database_, "SELECT * FROM worker_claim(?, ?)", {settings_.machine, settings_.lease.count()},
                      settings_.lease);
  }

  std::unique_ptr<Subscription> subscribe(std::function<void()> on_queued) override {
    return listen_for(News::queue, address_, std::move(on_queued));
  }

  Rights rights() override { return rights_of(database_, role()); }
  std::string role() override { return database_.find("SELECT session_user", {}, first_text).value(); }

 private:
  PostgresSettings settings_;
  PostgresAddress address_;
  Database database_;
};

}  // namespace

std::unique_ptr<Store> open_postgres_store(const PostgresSettings& settings) {
  return std::make_unique<PostgresStore>(PostgresAddress(settings.url), settings);
}

std::unique_ptr<WorkerAccess> open_worker_access(const PostgresSettings& settings) {
  return std::make_unique<PostgresWorkerAccess>(settings);
}

}  // namespace proofgate::store
