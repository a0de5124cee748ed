#pragma once

#include "store/caller_store.hpp"
#include "store/decision_store.hpp"
#include "store/run_store.hpp"
#include "store/spending_store.hpp"

namespace proofgate::store {

// All that Proofgate keeps in a database.
class Store {
 public:
  virtual ~Store() = default;

  virtual RunStore& runs() = 0;
  virtual DecisionStore& decisions() = 0;
  virtual CallerStore& callers() = 0;
  virtual SpendingStore& spending() = 0;
};

}  // namespace proofgate::store
