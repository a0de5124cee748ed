#include "store/sqlite_store.hpp"

#include <sqlite3.h>

#include "store/migrations.hpp"
#include "store/sqlite_callers.hpp"
#include "store/sqlite_decisions.hpp"
#include "store/sqlite_runs.hpp"
#include "store/sqlite_spending.hpp"

namespace proofgate::store {
namespace {

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const fs::path& file)
      : database_(file), readers_(file), runs_(database_, readers_, fs::path(file) += "-owners") {
    migrate(database_);
  }

  RunStore& runs() override { return runs_; }
  DecisionStore& decisions() override { return decisions_; }
  CallerStore& callers() override { return callers_; }
  SpendingStore& spending() override { return spending_; }

 private:
  Database database_;
  Readers readers_;
  SqliteRuns runs_;
  SqliteDecisions decisions_{database_};
  SqliteCallers callers_{database_, readers_};
  SqliteSpending spending_{database_};
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const fs::path& file) {
  // Counting its memory makes every connection take one lock for each allocation.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  return std::make_unique<SqliteStore>(file);
}

}  // namespace proofgate::store
