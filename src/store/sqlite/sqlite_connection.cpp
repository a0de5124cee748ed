#include "store/sqlite/sqlite_connection.hpp"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>

#include <map>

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

class SqliteRow final : public Row {
 public:
  explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

  bool is_null(int column) const override { return sqlite3_column_type(statement_, column) == SQLITE_NULL; }
  std::int64_t integer(int column) const override { return sqlite3_column_int64(statement_, column); }
  std::string_view text(int column) const override {
    const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column));
    return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
  }

 private:
  sqlite3_stmt* statement_;
};

void now_ms(sqlite3_context* context, int /*count*/, sqlite3_value** /*arguments*/) {
  sqlite3_result_int64(context, base::now().time_since_epoch().count());
}

class SqliteConnection final : public Connection {
 public:
  explicit SqliteConnection(fs::path file) : file_(std::move(file)) {
    // SQLite does not wait when two processes switch a new file to WAL together.
    const base::Fd folder = base::Fd::open(file_.parent_path(), O_RDONLY | O_DIRECTORY);
    flock(folder.get(), LOCK_EX);

    sqlite3* connection = nullptr;
    const int result = sqlite3_open_v2(file_.c_str(), &connection,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(connection);
    check(result);
    sqlite3_busy_timeout(connection, k_busy_timeout_ms);
    check(sqlite3_create_function(connection, "now_ms", 0, SQLITE_UTF8, nullptr, now_ms, nullptr, nullptr));
    execute_script("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 8388608");
  }

  std::int64_t run(const char* sql, std::span<const Parameter> parameters, const RowVisitor& visit) override {
    auto prepared = statements_.find(sql);
    if (prepared == statements_.end()) {
      sqlite3_stmt* made = nullptr;
      check(sqlite3_prepare_v2(connection_.get(), sql, -1, &made, nullptr));
      prepared = statements_.try_emplace(sql, made, sqlite3_finalize).first;
    }
    const Statement statement(prepared->second.get(), sqlite3_reset);
    int index = 0;
    for (const Parameter& parameter : parameters) check(std::visit(Binder{statement.get(), ++index}, parameter));
    int result = sqlite3_step(statement.get());
    for (; result == SQLITE_ROW; result = sqlite3_step(statement.get())) visit(SqliteRow(statement.get()));
    check(result);
    return sqlite3_changes64(connection_.get());
  }

  void execute_script(const std::string& sql) override {
    check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
  }

  // Every transaction holds the file's one write lock.
  void exclude_others(const char* /*name*/) override {}
  bool is_reusable() const override { return sqlite3_get_autocommit(connection_.get()) != 0; }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  void begin(Durability durability) override {
    execute_script(durability == Durability::power_cut ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    execute("BEGIN IMMEDIATE");
  }
  void roll_back() noexcept override { sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

  void check(int result) const {
    if (result == SQLITE_OK || result == SQLITE_DONE) return;
    const char* advice = "";
    if (result == SQLITE_FULL || result == SQLITE_IOERR) advice = "; free some disk space and try again";
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB) advice = "; restore it from a backup, or move it away";
    throw base::Error(fmt::format("database {}: {}{}", file_.string(), sqlite3_errmsg(connection_.get()), advice));
  }

  fs::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
  // By the address of their text.
  std::map<const char*, Statement> statements_;
};

}  // namespace

std::unique_ptr<Connection> connect_to_sqlite(const fs::path& file) {
  // Counting its memory makes every connection take one lock for each allocation.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  return std::make_unique<SqliteConnection>(file);
}

}  // namespace proofgate::store
