#pragma once

#include "base/files.hpp"
#include "store/sql/sql_runs.hpp"
#include "store/sqlite/owner_lock.hpp"

namespace proofgate::store {

// A run is held for as long as the store that claimed it is open.
class SqliteRuns final : public SqlRuns {
 public:
  SqliteRuns(Database& database, const fs::path& owners_file) : SqlRuns(database, ""), owner_(owners_file) {}

  std::unique_ptr<Claim> start(const RunRequest& request) override;
  std::unique_ptr<Claim> claim(Pool pool) override;

 private:
  std::vector<std::string> find_abandoned(Statements& statements) override;
  std::unique_ptr<Claim> take(Connection& connection, const std::string& id);

  OwnerLock owner_;
};

}  // namespace proofgate::store
