#pragma once

#include "store/decision_store.hpp"
#include "store/sql/database.hpp"

namespace proofgate::store {

class SqlDecisions final : public DecisionStore {
 public:
  explicit SqlDecisions(Database& database) : database_(database) {}

  void add(const StoredDecision& decision, const DecisionIndex& index) override;
  void complete_index(const std::function<DecisionIndex(const StoredDecision&)>& index_of) override;
  std::optional<StoredDecision> find(const std::string& id) override;
  std::vector<std::string> ids_matching(const std::string& name) override;
  std::vector<StoredDecision> list(const DecisionFilter& filter) override;

 private:
  Database& database_;
};

}  // namespace proofgate::store
