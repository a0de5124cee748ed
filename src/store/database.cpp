#include "store/database.hpp"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>

#include "base/error.hpp"
#include "base/fd.hpp"

namespace proofgate::store {
namespace {

constexpr int k_busy_timeout_ms = 30'000;

struct Binder {
  sqlite3_stmt* statement;
  int index;

  int operator()(std::nullptr_t) const { return sqlite3_bind_null(statement, index); }
  int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, index, number); }
  int operator()(base::Time time) const { return (*this)(time.time_since_epoch().count()); }
  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, index, text.empty() ? "" : text.data(), text.size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }
};

}  // namespace

bool Row::is_null(int column) const { return sqlite3_column_type(statement_, column) == SQLITE_NULL; }

std::int64_t Row::integer(int column) const { return sqlite3_column_int64(statement_, column); }

std::string_view Row::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

std::optional<base::Time> Row::time(int column) const {
  if (is_null(column)) return std::nullopt;
  return base::Time(std::chrono::milliseconds(integer(column)));
}

Database::Database(fs::path file) : file_(std::move(file)), connection_(nullptr, sqlite3_close) {
  // SQLite does not wait when two processes switch a new file to WAL together.
  const base::Fd folder = base::Fd::open(file_.parent_path(), O_RDONLY | O_DIRECTORY);
  flock(folder.get(), LOCK_EX);

  sqlite3* connection = nullptr;
  const int result = sqlite3_open_v2(file_.c_str(), &connection,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  check(result);
  sqlite3_busy_timeout(connection, k_busy_timeout_ms);
  execute_script("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 8388608");
}

void Database::check(int result) const {
  if (result == SQLITE_OK || result == SQLITE_DONE) return;
  const char* advice = "";
  if (result == SQLITE_FULL || result == SQLITE_IOERR) advice = "; free some disk space and try again";
  if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB) advice = "; restore it from a backup, or move it away";
  throw base::Error(fmt::format("database {}: {}{}", file_.string(), sqlite3_errmsg(connection_.get()), advice));
}

void Database::query(const char* sql, Parameters parameters, const std::function<void(const Row&)>& visit) {
  const std::scoped_lock lock(mutex_);
  auto prepared = statements_.find(sql);
  if (prepared == statements_.end()) {
    sqlite3_stmt* made = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql, -1, &made, nullptr));
    prepared = statements_.try_emplace(sql, made, sqlite3_finalize).first;
  }
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared->second.get(), sqlite3_reset);
  int index = 0;
  for (const Parameter& parameter : parameters) check(std::visit(Binder{statement.get(), ++index}, parameter));
  int result = sqlite3_step(statement.get());
  for (; result == SQLITE_ROW; result = sqlite3_step(statement.get())) visit(Row(statement.get()));
  check(result);
}

std::int64_t Database::execute(const char* sql, Parameters parameters) {
  const std::scoped_lock lock(mutex_);
  query(sql, parameters, [](const Row&) {});
  return sqlite3_changes64(connection_.get());
}

std::int64_t Database::query_integer(const char* sql, Parameters parameters) {
  std::int64_t value = 0;
  query(sql, parameters, [&](const Row& row) { value = row.integer(0); });
  return value;
}

void Database::execute_script(const std::string& sql) {
  const std::scoped_lock lock(mutex_);
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::transaction(Durability durability, const std::function<void()>& work) {
  const std::scoped_lock lock(mutex_);
  execute_script(durability == Durability::power_cut ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
  execute("BEGIN IMMEDIATE");
  try {
    work();
    execute("COMMIT");
  } catch (...) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace proofgate::store
