#pragma once

#include "app/work/run_queue.hpp"

namespace proofgate::app {

// Takes open proofs further. Their runs go through the run queue like any others. A proof keeps no state but its runs,
// so each step works it out anew, as far as they reach, and any process may take the next.
class ProofQueue {
 public:
  ProofQueue(Application& application, RunQueue& runs, EventLog* log = nullptr, Replica* replica = nullptr);
  ~ProofQueue() { stopping_.cancel(); }

  // Submitting and waiting do this by themselves.
  void start() { loop_.start(); }
  void drain();

  store::Admission submit(const store::ProofSubmission& submission);
  void cancel(const store::StoredProof& order);
  // The proof once it is complete, or as it stands when the deadline passes. Throws base::Cancelled.
  store::StoredProof wait_for(const std::string& id, const base::Deadline& deadline);

 private:
  bool advance_all();
  void advance(const store::StoredProof& order);
  signing::Signer signer() const { return replica_ != nullptr ? replica_->signer() : application_.signer(); }

  Application& application_;
  RunQueue& runs_;
  EventLog* log_;
  Replica* replica_;
  base::Cancellation stopping_;
  WorkLoop loop_;
};

}  // namespace proofgate::app
