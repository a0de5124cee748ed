#pragma once

#include "store/decision_store.hpp"
#include "store/sql/database.hpp"

namespace proofgate::store {

class SqlDecisions final : public DecisionStore {
 public:
  explicit SqlDecisions(Database& database) : database_(database) {}

  void add(const StoredDecision& decision) override;
  std::optional<StoredDecision> find(const std::string& id) override;
  std::vector<std::string> ids_matching(const std::string& name) override;
  std::vector<StoredDecision> list(const DecisionPage& page) override;

 private:
  Database& database_;
};

}  // namespace proofgate::store
