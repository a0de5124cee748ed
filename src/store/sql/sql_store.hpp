#pragma once

#include "store/sql/sql_callers.hpp"
#include "store/sql/sql_decisions.hpp"
#include "store/sql/sql_proofs.hpp"
#include "store/sql/sql_spending.hpp"
#include "store/store.hpp"

namespace proofgate::store {

// The parts of a store that are the same in both databases.
class SqlStore : public Store {
 public:
  SqlStore(Database::Connect connect, std::size_t max_connections, Database::Writers writers, std::string machine = "")
      : database_(std::move(connect), max_connections, writers), proofs_(database_, std::move(machine)) {}

  ProofStore& proofs() final { return proofs_; }
  DecisionStore& decisions() final { return decisions_; }
  CallerStore& callers() final { return callers_; }
  SpendingStore& spending() final { return spending_; }

 protected:
  Database& database() { return database_; }

 private:
  Database database_;
  SqlProofs proofs_;
  SqlDecisions decisions_{database_};
  SqlCallers callers_{database_};
  SqlSpending spending_{database_};
};

}  // namespace proofgate::store
