#include "store/postgres/postgres_fleet.hpp"

#include "store/postgres/listener.hpp"
#include "store/postgres/postgres_connection.hpp"
#include "store/postgres/sqlite_import.hpp"
#include "store/postgres/worker_role.hpp"
#include "store/sql/sql_runs.hpp"

namespace proofgate::store {

std::unique_ptr<Subscription> PostgresFleet::subscribe(News news, std::function<void()> on_news) {
  return listen_for(news, address_, std::move(on_news));
}

std::optional<std::string> PostgresFleet::settle_next(const std::function<Ending(const HandedIn&)>& settle) {
  std::optional<std::string> settled;
  database_.transaction(Durability::power_cut, [&](Connection& connection) {
    auto waiting = connection.find(
        "UPDATE runs SET report = NULL FROM (SELECT number, report FROM runs WHERE report IS NOT NULL ORDER BY number "
        "LIMIT 1 FOR UPDATE SKIP LOCKED) AS taken WHERE runs.number = taken.number "
        "RETURNING id, worker, taken.report, now_ms()",
        {}, [&](const Row& row) {
          settled = first_text(row);
          return HandedIn{{}, std::string(row.text(1)), std::string(row.text(2)), row.time(3).value()};
        });
    if (!waiting) return;
    waiting->run = SqlRuns::find_run(connection, *settled).value();
    SqlRuns::end_run(connection, *settled, settle(*waiting));
  });
  return settled;
}

std::vector<FleetKey> PostgresFleet::keys() {
  return database_.collect("SELECT id, public_key, standing FROM keys ORDER BY id", {}, [](const Row& row) {
    return FleetKey{first_text(row), signing::PublicKey::from_pem(row.text(1)),
                    base::enum_named<Standing>(row.text(2)).value()};
  });
}

void PostgresFleet::publish_key(const std::string& id, const signing::PublicKey& key) {
  database_.write("INSERT INTO keys VALUES (?, ?, 'accepted') ON CONFLICT DO NOTHING", {id, key.pem()});
}

void PostgresFleet::sign_with(const std::string& id, const std::string& predecessor) {
  database_.transaction(Durability::power_cut, [&](Connection& connection) {
    connection.exclude_others("keys");
    if (connection.find("SELECT id FROM keys WHERE standing = 'signing'", {}, first_text).value_or("") != predecessor)
      return;
    connection.execute("UPDATE keys SET standing = 'former' WHERE standing = 'signing'");
    if (connection.execute("UPDATE keys SET standing = 'signing' WHERE id = ? AND standing <> 'withdrawn'", {id}) ==
        0) {
      throw base::UsageError(fmt::format("the key {} was withdrawn; run `proofgate keys rotate` first", id));
    }
  });
}

bool PostgresFleet::withdraw_key(const std::string& id) {
  return database_.write("UPDATE keys SET standing = 'withdrawn' WHERE id = ? AND standing <> 'signing'", {id}) > 0;
}

void PostgresFleet::allow_worker(const std::string& role) {
  database_.transaction(Durability::power_cut, [&](Connection& connection) {
    // Two grants at once would collide in the catalogue.
    connection.exclude_others("grants");
    grant_worker_rights(connection, role);
  });
}

std::vector<CopiedTable> PostgresFleet::import_sqlite(const fs::path& file) {
  return copy_from_sqlite(file, std::make_unique<PostgresConnection>(address_), machine_);
}

}  // namespace proofgate::store
