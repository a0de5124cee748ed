#pragma once

#include "store/proof_store.hpp"
#include "store/sql/database.hpp"

namespace proofgate::store {

class SqlProofs final : public ProofStore {
 public:
  // `machine` is as for runs.
  SqlProofs(Database& database, std::string machine) : database_(database), machine_(std::move(machine)) {}

  void add(const StoredProof& proof) override;
  Admission submit(const ProofSubmission& submission, std::size_t max_open, Pool pool) override;
  std::vector<StoredProof> due(Pool pool) override;
  void wait_for(const std::string& id, const std::string& run_id, const std::string& progress) override;
  void complete(const std::string& id, const std::string& attestation) override;

  std::optional<StoredProof> find(const std::string& id) override;
  std::vector<std::string> ids_starting_with(const std::string& prefix) override;
  std::vector<StoredProof> list(const ProofFilter& filter) override;

 private:
  std::string place_of(Pool pool) const { return pool == Pool::shared ? "" : machine_; }

  Database& database_;
  std::string machine_;
};

}  // namespace proofgate::store
