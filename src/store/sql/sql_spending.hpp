#pragma once

#include "store/spending_store.hpp"
#include "store/sql/database.hpp"

namespace proofgate::store {

class SqlSpending final : public SpendingStore {
 public:
  explicit SqlSpending(Database& database) : database_(database) {}

  std::int64_t total_since(const std::string& currency, base::Time since) override;
  bool add_within(const std::string& currency, std::int64_t amount, base::Time since, std::int64_t cap) override;
  void take_back(const std::string& currency, std::int64_t amount, base::Time since) override;

 private:
  Database& database_;
};

}  // namespace proofgate::store
