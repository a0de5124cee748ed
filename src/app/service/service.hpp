#pragma once

#include "app/proofs/compared_tests.hpp"
#include "app/proofs/proof_queue.hpp"
#include "app/runs/inspection.hpp"
#include "app/runs/run_archive.hpp"
#include "app/service/service_requests.hpp"
#include "app/work/event_log.hpp"
#include "app/work/run_queue.hpp"

namespace proofgate::app {

class NotAllowed : public base::UsageError {
 public:
  using UsageError::UsageError;
};

class KeyConflict : public base::UsageError {
 public:
  KeyConflict() : UsageError("this idempotency key was used for another request; send a new key") {}
};

class QueueFull : public base::Error {
 public:
  explicit QueueFull(store::Capacity capacity)
      : Error("the queue has no room; send the same request again when a run has ended"), capacity_(capacity) {}

  const store::Capacity& capacity() const { return capacity_; }

 private:
  store::Capacity capacity_;
};

struct Submitted {
  // Of the run, the proof or the reproducibility job.
  std::string id;
  bool replayed;
};

// The use cases of a server, and the threads that work for it. Safe on several threads.
class Service {
 public:
  Service(Application& application, store::Capacity capacity, Exposure exposure);

  void start();
  // Starts no more runs, and returns when those in progress have ended. Until then all else goes on, and what is
  // submitted waits for the next start.
  void drain();
  bool has_stopped() const { return stopped_.cancelled(); }
  // Why requests should go elsewhere, if they should.
  std::optional<std::string> obstacle();

  // A ref's type counts: a branch is never looked up among the tags. The branch HEAD is the default branch.
  InspectionResult inspect(const Caller& caller, const InspectRequest& request) const;
  // Its ref is looked up as git would.
  InspectionResult inspect(const Caller& caller, source::Location location,
                           const std::optional<std::string>& tests_from = std::nullopt) const;
  // A contract with no clauses. Throws evidence::Inconclusive when the commit cannot be verified.
  evidence::Contract contract_subject(const Caller& caller, const InspectRequest& request) const;
  // Throws KeyConflict or QueueFull.
  Submitted submit(const Caller& caller, const VerifyRequest& request, store::Repeat repeat, const std::string& key);
  store::RunView cancel(const Caller& caller, const std::string& id);
  // Both runs of a reproducibility job.
  void cancel_job(const Caller& caller, const std::string& id);

  // Also throws evidence::Inconclusive when there is no such commit.
  Submitted submit_proof(const Caller& caller, const ProveRequest& request, const std::string& key);
  // Throws NotFound.
  store::StoredProof proof(const Caller& caller, const std::string& id) const;
  // Also throws NotFound for one that has no genuine attestation.
  Json proof_tests(const Caller& caller, const std::string& id, const ComparedTestsQuery& query);
  // Ends it as INCONCLUSIVE, unless it has ended.
  store::StoredProof cancel_proof(const Caller& caller, const std::string& id);
  // The caller's own, or all for an operator.
  std::vector<store::StoredProof> proofs(const Caller& caller, store::ProofFilter filter) const;

  gate::Decision decide(const Caller& caller, const gate::DecisionRequest& request);
  // The caller's own, or all for an operator. The second throws NotFound.
  std::vector<store::StoredDecision> decisions(const Caller& caller, store::DecisionFilter filter) const;
  store::StoredDecision decision(const Caller& caller, const std::string& id) const;

  RunArchive archive(const Caller& caller) const { return {store_.runs(), caller}; }
  // The wire contract's run object.
  std::string run_text(store::RunView run) const;
  std::string bundle(const Caller& caller, const std::string& id);
  std::map<store::RunStatus, std::int64_t> count_runs() const { return store_.runs().count_by_status(); }

  const ServerSettings& settings() const { return application_.configuration().server; }
  const store::Capacity& capacity() const { return queue_.capacity(); }
  std::chrono::seconds run_timeout() const { return application_.configuration().timeout; }
  Access& access() { return access_; }
  KeyCache& keys() { return keys_; }
  EventLog& log() { return log_; }

 private:
  // A public run never logs in, so nothing private can reach it. Throws NotAllowed if its repository is private.
  bool may_log_in(const Caller& caller, const std::string& repository_url = "", bool is_public = false) const;

  Application& application_;
  store::Store& store_;
  Access access_;
  EventLog log_;
  // Null with SQLite.
  std::unique_ptr<Replica> replica_;
  KeyCache keys_;
  std::atomic<bool> is_draining_ = false;
  base::Cancellation stopped_;
  RunQueue queue_;
  ProofQueue proof_queue_;
  ComparedTests compared_tests_;
  WorkLoop housekeeping_;
};

}  // namespace proofgate::app
