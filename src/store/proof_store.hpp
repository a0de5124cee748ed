#pragma once

#include "store/run_store.hpp"

namespace proofgate::store {

struct ProofRequest {
  // As in a RunRequest, with the skill left open.
  std::string source;
  std::string repository_url;
  std::string base;
  evidence::Ref base_ref;
  std::string change;
  evidence::Ref change_ref;
  std::optional<std::string> project;
  // For each run.
  std::chrono::seconds timeout;
  Audience audience;
  bool may_log_in = false;
};

struct StoredProof {
  std::string id;
  ProofRequest request;
  base::Time created_at;
  // The run that it waits for, or waited for last.
  std::optional<std::string> waiting_for;
  std::optional<std::string> attestation;
  // Its runs up to that one, as JSON. It is only shown.
  std::optional<std::string> progress;
};

struct ProofFilter {
  std::optional<std::string> change;
  std::optional<std::string> caller;
  // Start after the proof with this id, which the page before ended with. An unknown id gives an empty page.
  std::optional<std::string> after;
  std::size_t limit = 20;
  // A part of the repository's OWNER/NAME or the start of the change's id, in any letter case.
  std::optional<std::string> search;
};

struct ProofSubmission {
  ProofRequest request;
  // As a run's.
  std::optional<std::string> idempotency_key;
  std::string request_hash;
};

// Proofs. One that has no attestation is nobody's: any process may take it a step further, since its runs are what is
// claimed. Safe for several threads and processes at once.
class ProofStore {
 public:
  virtual ~ProofStore() = default;

  // One that is complete.
  virtual void add(const StoredProof& proof) = 0;
  // Refuses it while `max_open` others of the pool are open. A proof of a folder stays on this machine.
  virtual Admission submit(const ProofSubmission& submission, std::size_t max_open, Pool pool) = 0;
  // The open ones that wait for no run, the oldest first.
  virtual std::vector<StoredProof> due(Pool pool) = 0;
  virtual void wait_for(const std::string& id, const std::string& run_id, const std::string& progress) = 0;
  // Only the first attestation is kept.
  virtual void complete(const std::string& id, const std::string& attestation) = 0;

  virtual std::optional<StoredProof> find(const std::string& id) = 0;
  // Two at most.
  virtual std::vector<std::string> ids_starting_with(const std::string& prefix) = 0;
  // Newest first.
  virtual std::vector<StoredProof> list(const ProofFilter& filter) = 0;
};

}  // namespace proofgate::store
