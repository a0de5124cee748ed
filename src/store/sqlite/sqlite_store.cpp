#include "store/sqlite/sqlite_store.hpp"

#include "store/sql/sql_store.hpp"
#include "store/sqlite/migrations.hpp"
#include "store/sqlite/sqlite_connection.hpp"
#include "store/sqlite/sqlite_runs.hpp"

namespace proofgate::store {
namespace {

class SqliteStore final : public SqlStore {
 public:
  explicit SqliteStore(const fs::path& file)
      : SqlStore([file] { return connect_to_sqlite(file); }, SIZE_MAX, Database::Writers::one),
        file_(file),
        runs_(database(), fs::path(file) += "-owners") {
    migrate(database(), file);
  }

  RunStore& runs() override { return runs_; }
  Fleet* fleet() override { return nullptr; }
  std::string location() const override { return file_; }

 private:
  fs::path file_;
  SqliteRuns runs_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const fs::path& file) { return std::make_unique<SqliteStore>(file); }

}  // namespace proofgate::store
