#include "store/postgres/sqlite_import.hpp"

#include <fmt/ranges.h>

#include <list>

#include "store/sql/sql_runs.hpp"
#include "store/sqlite/sqlite_connection.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace proofgate::store {
namespace {

class Import {
 public:
  Import(const fs::path& file, std::unique_ptr<Connection> target)
      : source_(connect_to_sqlite(file)), target_(std::move(target)) {}

  std::vector<CopiedTable> copy_all(const std::string& machine) {
    std::vector<CopiedTable> copied;
    // A transaction of SQLite's keeps its other writers out.
    source_->transaction(Durability::process_only, [&] {
      if (source_->query_integer("SELECT count(*) FROM runs WHERE status = 'RUNNING'") > 0) {
        throw base::UsageError("a run is in progress in the SQLite file; stop the server that uses it, and try again");
      }
      const auto tables = source_->collect(
          "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid", {},
          first_text);
      target_->transaction(Durability::power_cut, [&] {
        for (const std::string& table : tables) require_empty(table);
        for (const std::string& table : tables) copied.push_back({table, copy_table(table)});
        keep_on_machine(machine);
        target_->execute_script(
            "SELECT setval(pg_get_serial_sequence('runs', 'number'), max(number)) FROM runs; "
            "SELECT setval(pg_get_serial_sequence('proofs', 'number'), max(number)) FROM proofs; "
            "SELECT setval(pg_get_serial_sequence('decisions', 'number'), max(number)) FROM decisions");
        for (const std::string& table : tables) target_->execute_script("ANALYZE " + table);
      });
    });
    return copied;
  }

 private:
  const char* kept(std::string sql) { return statements_.emplace_back(std::move(sql)).c_str(); }

  void require_empty(const std::string& table) {
    target_->execute_script(fmt::format("LOCK TABLE {} IN EXCLUSIVE MODE", table));
    if (target_->query_integer(kept(fmt::format("SELECT 1 FROM {} LIMIT 1", table))) == 0) return;
    throw base::UsageError(fmt::format(
        "the PostgreSQL database holds {} already, so nothing was copied; import into a new database", table));
  }

  std::int64_t copy_table(const std::string& table) {
    std::vector<std::string> columns;
    std::vector<bool> is_number;
    source_->query("SELECT name, type FROM pragma_table_info(?)", {table}, [&](const Row& row) {
      columns.push_back(first_text(row));
      is_number.push_back(row.text(1) == "INTEGER");
    });
    const char* insert = kept(fmt::format("INSERT INTO {} ({}) VALUES ({})", table, fmt::join(columns, ", "),
                                          fmt::join(std::vector(columns.size(), '?'), ", ")));
    std::int64_t rows = 0;
    source_->query(kept(fmt::format("SELECT {} FROM {}", fmt::join(columns, ", "), table)), {}, [&](const Row& row) {
      std::vector<Parameter> values(columns.size());
      for (int column = 0; column < std::ssize(columns); ++column) {
        if (row.is_null(column)) continue;
        values[column] = is_number[column] ? Parameter(row.integer(column)) : Parameter(row.text(column));
      }
      rows += target_->run(insert, values, [](const Row&) {});
    });
    return rows;
  }

  // SQLite has one queue, and not all of it may go to workers.
  void keep_on_machine(const std::string& machine) {
    for (const std::string& id : source_->collect("SELECT id FROM runs WHERE status = 'QUEUED'", {}, first_text)) {
      if (!SqlRuns::find_run(*source_, id).value().request.is_of_a_folder()) continue;
      target_->execute("UPDATE runs SET place = ? WHERE id = ?", {machine, id});
    }
    target_->execute("UPDATE proofs SET place = ? WHERE request::json ->> 'source' LIKE '/%'", {machine});
  }

  std::list<std::string> statements_;
  std::unique_ptr<Connection> source_;
  std::unique_ptr<Connection> target_;
};

}  // namespace

std::vector<CopiedTable> copy_from_sqlite(const fs::path& file, std::unique_ptr<Connection> target,
                                          const std::string& machine) {
  open_sqlite_store(file)->runs().recover_abandoned();
  return Import(file, std::move(target)).copy_all(machine);
}

}  // namespace proofgate::store
