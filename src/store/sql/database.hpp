#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>

#include "store/sql/connection.hpp"

namespace proofgate::store {

using Work = std::function<void(Connection&)>;

// A pool of connections, opened as threads need them. Each statement takes one for its duration, so neither a visitor
// nor a transaction may call the pool again.
class Database final : public Statements {
 public:
  using Connect = std::function<std::unique_ptr<Connection>()>;
  // Where the database has one write lock, our own threads queue for it here, and not by sleeping.
  enum class Writers { one, many };

  Database(Connect connect, std::size_t max_connections, Writers writers)
      : connect_(std::move(connect)), unused_(max_connections), writers_(writers) {}

  std::int64_t run(const char* sql, std::span<const Parameter> parameters, const RowVisitor& visit) override;
  void transaction(Durability durability, const Work& work);
  // One statement that survives a power cut. Returns how many rows changed.
  std::int64_t write(const char* sql, Parameters parameters);

 private:
  class Loan;

  Connect connect_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::size_t unused_;
  std::vector<std::unique_ptr<Connection>> idle_;
  Writers writers_;
  std::mutex writer_mutex_;
};

}  // namespace proofgate::store
