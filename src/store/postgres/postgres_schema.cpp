#include "store/postgres/postgres_schema.hpp"

#include <array>

#include "base/error.hpp"
#include "store/sql/schema.hpp"

namespace proofgate::embedded {
extern const std::string_view postgres_schema_1;
extern const std::string_view postgres_schema_2;
extern const std::string_view postgres_schema_3;
extern const std::string_view postgres_schema_4;
extern const std::string_view postgres_schema_5;
}  // namespace proofgate::embedded

namespace proofgate::store {
namespace {

// Read from the catalogue, since to_regclass may answer from a cache that is older than the lock we waited for.
std::size_t postgres_version(Statements& statements) {
  const char* count_tables =
      "SELECT count(*) FROM pg_tables WHERE schemaname = 'proofgate' AND tablename = 'schema_version'";
  if (statements.query_integer(count_tables) == 0) return 0;
  return statements.query_integer("SELECT max(version) FROM proofgate.schema_version");
}

void start_schema(Connection& connection, const std::string& location) {
  if (connection.find("SHOW server_encoding", {}, first_text) != "UTF8") {
    throw base::Error(fmt::format(
        "database {} is not in UTF-8; make one with `createdb --encoding UTF8 --template template0`", location));
  }
  connection.execute_script("CREATE SCHEMA IF NOT EXISTS proofgate; CREATE TABLE schema_version (version bigint)");
}

}  // namespace

void migrate_postgres(Database& database, const std::string& location) {
  // A released one never changes: add another, here and for SQLite.
  const std::array scripts{embedded::postgres_schema_1, embedded::postgres_schema_2, embedded::postgres_schema_3,
                           embedded::postgres_schema_4, embedded::postgres_schema_5};
  if (postgres_version(database) == scripts.size()) return;
  database.transaction(Durability::power_cut, [&](Connection& connection) {
    connection.execute_script("SELECT pg_advisory_xact_lock(hashtext('proofgate migration'))");
    const std::size_t applied = postgres_version(connection);
    if (applied == scripts.size()) return;
    if (applied == 0) start_schema(connection, location);
    apply_migrations(connection, scripts, applied, location);
    connection.execute("INSERT INTO schema_version VALUES (?)", {std::ssize(scripts)});
  });
}

}  // namespace proofgate::store
