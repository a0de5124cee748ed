#include "store/readers.hpp"

namespace proofgate::store {

std::unique_ptr<Database> Readers::borrow() {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) {
    lock.unlock();
    return std::make_unique<Database>(file_);
  }
  auto database = std::move(idle_.back());
  idle_.pop_back();
  return database;
}

// A connection whose query throws is closed, and not used again.
void Readers::query(const char* sql, Parameters parameters, const std::function<void(const Row&)>& visit) {
  auto database = borrow();
  database->query(sql, parameters, visit);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(database));
}

}  // namespace proofgate::store
