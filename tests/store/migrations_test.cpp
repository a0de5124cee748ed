#include "store/migrations.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "support/files.hpp"

namespace proofgate::store {
namespace {

TEST(Migrations, ApplyOnceAndRefuseALaterRelease) {
  const test::TemporaryFolder folder;
  Database database(folder / "test.db");
  migrate(database);
  const auto version = database.query_integer("PRAGMA user_version");
  EXPECT_GT(version, 0);
  migrate(database);
  EXPECT_EQ(database.query_integer("PRAGMA user_version"), version);

  database.execute_script(fmt::format("PRAGMA user_version = {}", version + 1));
  EXPECT_THAT([&] { migrate(database); }, testing::ThrowsMessage<base::Error>(testing::HasSubstr("upgrade Proofgate")));
}

TEST(Migrations, LeaveNothingBehindWhenOneFails) {
  const test::TemporaryFolder folder;
  Database database(folder / "test.db");
  database.execute_script("CREATE TABLE logs (other)");
  EXPECT_THROW(migrate(database), base::Error);
  EXPECT_EQ(database.query_integer("SELECT count(*) FROM sqlite_schema"), 1);
}

}  // namespace
}  // namespace proofgate::store
