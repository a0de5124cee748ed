#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <variant>

#include "base/files.hpp"
#include "base/time.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace proofgate::store {

// Times are stored as milliseconds since 1970.
using Parameter = std::variant<std::nullptr_t, std::int64_t, std::string_view, base::Time>;
using Parameters = std::initializer_list<Parameter>;

class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  std::string_view text(int column) const;
  std::optional<base::Time> time(int column) const;

 private:
  sqlite3_stmt* statement_;
};

// One SQLite connection in WAL mode, which threads take in turn. Values reach SQL only as parameters.
class Database {
 public:
  // Whether a commit waits for the disk. Either kind survives the death of the process.
  enum class Durability { power_cut, process_only };

  explicit Database(fs::path file);

  // Returns how many rows changed. `sql` is a literal: its prepared form is kept under its address.
  std::int64_t execute(const char* sql, Parameters parameters = {});
  void query(const char* sql, Parameters parameters, const std::function<void(const Row&)>& visit);
  std::int64_t query_integer(const char* sql, Parameters parameters = {});
  void execute_script(const std::string& sql);
  // Takes the write lock at once, and rolls back if `work` throws.
  void transaction(Durability durability, const std::function<void()>& work);

  const fs::path& file() const { return file_; }

 private:
  void check(int result) const;

  fs::path file_;
  std::recursive_mutex mutex_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace proofgate::store
