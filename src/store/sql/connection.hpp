#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/time.hpp"

namespace proofgate::store {

// Times are stored as milliseconds since 1970, and truth as 0 or 1.
using Parameter = std::variant<std::nullptr_t, std::int64_t, std::string_view, base::Time>;
using Parameters = std::initializer_list<Parameter>;

inline Parameter text_or_null(const std::optional<std::string>& text) {
  return text ? Parameter(*text) : Parameter(nullptr);
}

class Row {
 public:
  virtual ~Row() = default;

  virtual bool is_null(int column) const = 0;
  virtual std::int64_t integer(int column) const = 0;
  virtual std::string_view text(int column) const = 0;

  std::optional<base::Time> time(int column) const {
    if (is_null(column)) return std::nullopt;
    return base::Time(std::chrono::milliseconds(integer(column)));
  }
};

inline std::string first_text(const Row& row) { return std::string(row.text(0)); }
inline std::int64_t first_integer(const Row& row) { return row.integer(0); }

using RowVisitor = std::function<void(const Row&)>;

// Runs SQL that SQLite and PostgreSQL both understand. Values reach it only as parameters, which are written ? or ?1,
// and now_ms() is the database's clock. The text of a statement must outlive the connection, which keeps it prepared.
class Statements {
 public:
  virtual ~Statements() = default;

  // Returns how many rows a writing statement changed.
  virtual std::int64_t run(const char* sql, std::span<const Parameter> parameters, const RowVisitor& visit) = 0;

  std::int64_t execute(const char* sql, Parameters parameters = {}) {
    return run(sql, parameters, [](const Row&) {});
  }
  void query(const char* sql, Parameters parameters, const RowVisitor& visit) { run(sql, parameters, visit); }
  std::int64_t query_integer(const char* sql, Parameters parameters = {}) {
    return find(sql, parameters, first_integer).value_or(0);
  }

  // What `read` makes of the query's only row.
  template <typename Read>
  auto find(const char* sql, Parameters parameters, Read read)
      -> std::optional<std::invoke_result_t<Read, const Row&>> {
    std::optional<std::invoke_result_t<Read, const Row&>> found;
    query(sql, parameters, [&](const Row& row) { found = read(row); });
    return found;
  }

  template <typename Read>
  auto collect(const char* sql, Parameters parameters, Read read) {
    std::vector<std::invoke_result_t<Read, const Row&>> all;
    query(sql, parameters, [&](const Row& row) { all.push_back(read(row)); });
    return all;
  }
};

// Whether a commit has to wait for the disk. Either kind survives the death of the process.
enum class Durability { power_cut, process_only };

// For one thread at a time.
class Connection : public Statements {
 public:
  virtual void execute_script(const std::string& sql) = 0;
  // Rolls back if `work` throws.
  void transaction(Durability durability, const std::function<void()>& work);
  // Until this transaction ends, no other gets past the same call. The name is a row of PostgreSQL's table `locks`.
  virtual void exclude_others(const char* name) = 0;
  // False once it is lost, or stuck in a transaction.
  virtual bool is_reusable() const = 0;

 private:
  virtual void begin(Durability durability) = 0;
  virtual void roll_back() noexcept = 0;
};

}  // namespace proofgate::store
