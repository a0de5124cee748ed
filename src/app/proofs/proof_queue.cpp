#include "app/proofs/proof_queue.hpp"

#include "app/proofs/proof_work.hpp"
#include "proof/attestation.hpp"

namespace proofgate::app {
namespace {

using namespace std::chrono_literals;

// Leaves a proof until a run has ended or, without one, until the queue has room.
struct Postponed : std::exception {
  explicit Postponed(std::optional<std::string> id) : run_id(std::move(id)) {}
  std::optional<std::string> run_id;
};

class QueuedRuns final : public RunMaker {
 public:
  QueuedRuns(RunQueue& queue, store::RunStore& runs) : queue_(queue), runs_(runs) {}

  store::Run make(const store::RunRequest& request, const proof::RunUsed& /*use*/, const std::string& key) override {
    // No caller's request has such a hash, so no run of a caller's choice can be slipped in under the key.
    const auto [intake, id] = queue_.submit({request, store::Repeat::once, key, key});
    if (intake == store::Intake::key_conflict)
      throw evidence::Inconclusive(evidence::Reason::runner_failure, "Another request has taken the key of its run.");
    if (intake == store::Intake::queue_full) throw Postponed(std::nullopt);
    store::Run run = runs_.find(id).value();
    if (!run.is_final()) throw Postponed(id);
    return run;
  }

 private:
  RunQueue& queue_;
  store::RunStore& runs_;
};

}  // namespace

ProofQueue::ProofQueue(Application& application, RunQueue& runs, EventLog* log, Replica* replica)
    : application_(application),
      runs_(runs),
      log_(log),
      replica_(replica),
      loop_({"proving_failed", 1, 250ms, [this] { return advance_all(); }}, log) {}

void ProofQueue::drain() {
  stopping_.cancel();
  loop_.drain();
}

store::Admission ProofQueue::submit(const store::ProofSubmission& submission) {
  const store::Capacity& capacity = runs_.capacity();
  store::Admission admission =
      application_.store().proofs().submit(submission, capacity.active + capacity.waiting, runs_.pool());
  start();
  loop_.wake();
  return admission;
}

store::StoredProof ProofQueue::wait_for(const std::string& id, const base::Deadline& deadline) {
  for (;;) {
    store::StoredProof stored = application_.store().proofs().find(id).value();
    if (stored.attestation) return stored;
    runs_.start_workers();
    start();
    try {
      deadline.sleep(50ms);
    } catch (const base::TimedOut&) {
      return stored;
    }
  }
}

bool ProofQueue::advance_all() {
  store::ProofStore& proofs = application_.store().proofs();
  bool has_met_full_queue = false;
  for (const store::StoredProof& order : proofs.due(runs_.pool())) {
    try {
      advance(order);
    } catch (const Postponed& postponed) {
      if (postponed.run_id) proofs.wait_for(order.id, *postponed.run_id);
      has_met_full_queue = has_met_full_queue || !postponed.run_id;
    } catch (const base::Cancelled&) {
      return false;
    }
  }
  if (has_met_full_queue) loop_.pause(2s);
  return false;
}

void ProofQueue::advance(const store::StoredProof& order) {
  const signing::Signer signer = replica_ != nullptr ? replica_->signer() : application_.signer();
  QueuedRuns maker(runs_, application_.store().runs());
  proof::Proof proof;
  try {
    proof = work_out(application_, order, maker, stopping_);
  } catch (const store::Unreachable&) {
    throw;
  } catch (const base::Error& failure) {
    if (stopping_.cancelled()) throw base::Cancelled();
    // It must end, or it would stand before all others for ever.
    proof = inconclusive_proof(order, evidence::Reason::runner_failure,
                               fmt::format("Proofgate itself failed: {}", failure.what()));
  }
  application_.store().proofs().complete(order.id, proof::sign_proof(proof, signer));
  if (log_ != nullptr)
    log_->write(Level::info, "proof_ended", {{"proofId", order.id}, {"verdict", base::name_of(proof.verdict)}});
}

}  // namespace proofgate::app
