#include "store/sql/database.hpp"

namespace proofgate::store {

void Connection::transaction(Durability durability, const std::function<void()>& work) {
  begin(durability);
  try {
    work();
    execute("COMMIT");
  } catch (...) {
    roll_back();
    throw;
  }
}

class Database::Loan {
 public:
  explicit Loan(Database& pool) : pool_(pool) {
    std::unique_lock lock(pool_.mutex_);
    pool_.returned_.wait(lock, [&] { return pool_.unused_ > 0; });
    --pool_.unused_;
    if (pool_.idle_.empty()) return;
    connection_ = std::move(pool_.idle_.back());
    pool_.idle_.pop_back();
  }
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() {
    const std::scoped_lock lock(pool_.mutex_);
    if (connection_) pool_.idle_.push_back(std::move(connection_));
    ++pool_.unused_;
    pool_.returned_.notify_one();
  }

  Connection& connection() {
    if (connection_ && !connection_->is_reusable()) connection_.reset();
    if (!connection_) connection_ = pool_.connect_();
    return *connection_;
  }

 private:
  Database& pool_;
  std::unique_ptr<Connection> connection_;
};

std::int64_t Database::run(const char* sql, std::span<const Parameter> parameters, const RowVisitor& visit) {
  return Loan(*this).connection().run(sql, parameters, visit);
}

void Database::transaction(Durability durability, const Work& work) {
  std::unique_lock turn(writer_mutex_, std::defer_lock);
  if (writers_ == Writers::one) turn.lock();
  Loan loan(*this);
  Connection& connection = loan.connection();
  connection.transaction(durability, [&] { work(connection); });
}

std::int64_t Database::write(const char* sql, Parameters parameters) {
  std::int64_t changed = 0;
  transaction(Durability::power_cut, [&](Connection& connection) { changed = connection.execute(sql, parameters); });
  return changed;
}

}  // namespace proofgate::store
