#pragma once

#include <vector>

#include "store/database.hpp"

namespace proofgate::store {

// Connections for reading, opened as threads need them. The writing connection is held while a commit waits for the
// disk or for another process, and in WAL mode a read on any other goes ahead.
class Readers {
 public:
  explicit Readers(fs::path file) : file_(std::move(file)) {}

  void query(const char* sql, Parameters parameters, const std::function<void(const Row&)>& visit);

  // What `read` makes of the query's only row.
  template <typename Read>
  auto find(const char* sql, Parameters parameters, Read read) {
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

 private:
  std::unique_ptr<Database> borrow();

  fs::path file_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Database>> idle_;
};

// The first column, as text.
inline std::string first_text(const Row& row) { return std::string(row.text(0)); }

inline Parameter text_or_null(const std::optional<std::string>& text) {
  return text ? Parameter(*text) : Parameter(nullptr);
}

}  // namespace proofgate::store
