#pragma once

#include "store/caller_store.hpp"
#include "store/decision_store.hpp"
#include "store/proof_store.hpp"
#include "store/run_store.hpp"
#include "store/spending_store.hpp"

namespace proofgate::store {

class Fleet;

// The database's server does not answer. Trying again later may help.
class Unreachable : public base::Error {
 public:
  using Error::Error;
};

// All that Proofgate keeps in a database.
class Store {
 public:
  virtual ~Store() = default;

  virtual RunStore& runs() = 0;
  virtual ProofStore& proofs() = 0;
  virtual DecisionStore& decisions() = 0;
  virtual CallerStore& callers() = 0;
  virtual SpendingStore& spending() = 0;
  // Null for a store that other machines cannot share.
  virtual Fleet* fleet() = 0;
  // For people, with no password.
  virtual std::string location() const = 0;
};

}  // namespace proofgate::store
