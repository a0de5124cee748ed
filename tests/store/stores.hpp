#pragma once

#include <gmock/gmock.h>

#include "store/postgres/postgres_connection.hpp"
#include "store/postgres/postgres_store.hpp"
#include "support/files.hpp"

namespace proofgate::store {

// A new, empty database in the cluster that tests/support/postgres started.
class TestDatabase {
 public:
  explicit TestDatabase(std::string_view options = "");

  std::string url(std::string_view role = "postgres") const;
  PostgresSettings settings(std::string_view role = "postgres") const { return {url(role), "here"}; }
  PostgresConnection connect(std::string_view role = "postgres") const {
    return PostgresConnection(PostgresAddress(url(role)));
  }
  // Roles belong to the cluster, so each has a new name.
  std::string add_role(std::string_view options = "") const;

 private:
  std::string name_;
};

enum class Engine { sqlite, postgres };

// Each test of a suite that derives from this runs on both databases.
class StoreTest : public testing::TestWithParam<Engine> {
 protected:
  // The same data, as another process would open it.
  std::unique_ptr<Store> open_again(std::chrono::milliseconds lease = std::chrono::minutes(5)) const;
  Store& store() { return *store_; }

 private:
  test::TemporaryFolder folder_;
  std::optional<TestDatabase> database_ = GetParam() == Engine::postgres ? std::optional(TestDatabase()) : std::nullopt;
  std::unique_ptr<Store> store_ = open_again();
};

#define ON_BOTH_STORES(suite)                                                              \
  INSTANTIATE_TEST_SUITE_P(Both, suite, testing::Values(Engine::sqlite, Engine::postgres), \
                           [](const auto& test) { return test.param == Engine::sqlite ? "SQLite" : "PostgreSQL"; })

RunRequest request_of(std::string caller = "", char commit_digit = 'a');
// Returns the run's id.
std::string enqueue(RunStore& runs, const std::string& caller = "");
SignedReport passing_report(const Claim& claim);

// Runs `work` on that many threads at once.
void in_parallel(int threads, const std::function<void()>& work);
// False if it does not come true in a minute.
bool eventually(const std::function<bool()>& condition);

}  // namespace proofgate::store
