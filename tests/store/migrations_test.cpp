#include "store/sqlite/sqlite_connection.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "store/stores.hpp"

namespace proofgate::store {
namespace {

auto throws_error_with(const char* words) { return testing::ThrowsMessage<base::Error>(testing::HasSubstr(words)); }

TEST(SqliteMigrations, RefuseALaterRelease) {
  const test::TemporaryFolder folder;
  in_parallel(4, [&] { open_sqlite_store(folder / "test.db"); });
  connect_to_sqlite(folder / "test.db")->execute_script("PRAGMA user_version = 1000");
  EXPECT_THAT([&] { open_sqlite_store(folder / "test.db"); }, throws_error_with("upgrade Proofgate"));
}

TEST(SqliteMigrations, LeaveNothingBehindWhenOneFails) {
  const test::TemporaryFolder folder;
  const auto connection = connect_to_sqlite(folder / "test.db");
  connection->execute_script("CREATE TABLE logs (other)");
  EXPECT_THROW(open_sqlite_store(folder / "test.db"), base::Error);
  EXPECT_EQ(connection->query_integer("SELECT count(*) FROM sqlite_schema"), 1);
}

TEST(PostgresMigrations, ApplyOnceWhenManyStartAndRefuseALaterRelease) {
  const TestDatabase database;
  in_parallel(8, [&] { open_postgres_store(database.settings()); });
  EXPECT_EQ(database.connect().execute("UPDATE schema_version SET version = 1000"), 1);
  EXPECT_THAT([&] { open_postgres_store(database.settings()); }, throws_error_with("upgrade Proofgate"));
}

TEST(PostgresMigrations, RefuseADatabaseThatCannotHoldEveryLog) {
  const TestDatabase database("ENCODING LATIN1 LOCALE 'C' LOCALE_PROVIDER libc TEMPLATE template0");
  EXPECT_THAT([&] { open_postgres_store(database.settings()); }, throws_error_with("UTF-8"));
}

}  // namespace
}  // namespace proofgate::store
