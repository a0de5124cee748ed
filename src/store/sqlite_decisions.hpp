#pragma once

#include "store/database.hpp"
#include "store/decision_store.hpp"

namespace proofgate::store {

class SqliteDecisions final : public DecisionStore {
 public:
  explicit SqliteDecisions(Database& database) : database_(database) {}

  void add(const StoredDecision& decision) override;
  std::optional<StoredDecision> find(const std::string& id) override;
  std::vector<std::string> ids_matching(const std::string& name) override;
  std::vector<StoredDecision> list(const DecisionPage& page) override;

 private:
  Database& database_;
};

}  // namespace proofgate::store
