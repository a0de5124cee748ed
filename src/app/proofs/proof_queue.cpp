#include "app/proofs/proof_queue.hpp"

#include "app/proofs/proof_work.hpp"
#include "proof/attestation.hpp"

namespace proofgate::app {
namespace {

using namespace std::chrono_literals;

// Leaves a proof until the last of its runs has ended or, without any, until the queue has room.
struct Postponed : std::exception {
  explicit Postponed(std::vector<proof::RunUsed> so_far = {}) : runs(std::move(so_far)) {}
  std::vector<proof::RunUsed> runs;
};

class QueuedRuns final : public RunMaker {
 public:
  QueuedRuns(RunQueue& queue, store::RunStore& runs) : queue_(queue), runs_(runs) {}

  store::Run make(const store::RunRequest& request, const proof::RunUsed& use, const std::string& key) override {
    // No caller's request has such a hash, so no run of a caller's choice can be slipped in under the key.
    const auto [intake, id] = queue_.submit({request, store::Repeat::once, key, key});
    if (intake == store::Intake::key_conflict)
      throw evidence::Inconclusive(evidence::Reason::runner_failure, "Another request has taken the key of its run.");
    if (intake == store::Intake::queue_full) throw Postponed();
    store::Run run = runs_.find(id).value();
    if (run.is_final()) return run;
    used_.emplace_back(use).id = id;
    throw Postponed(used_);
  }
  void on_use(const proof::RunUsed& use) override { used_.push_back(use); }

 private:
  RunQueue& queue_;
  store::RunStore& runs_;
  std::vector<proof::RunUsed> used_;
};

// Whoever comes second, the one who cancels or the one who queued a run, sees what the other has stored.
void cancel_run_if_ended(store::Store& store, const std::string& proof_id,
                         const std::optional<std::string>& run_id = {}) {
  const store::StoredProof stored = store.proofs().find(proof_id).value();
  if (const auto& id = run_id ? run_id : stored.waiting_for; id && stored.attestation) store.runs().cancel(*id);
}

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

void ProofQueue::cancel(const store::StoredProof& order) {
  const proof::Proof proof = inconclusive_proof(order, evidence::Reason::cancelled, "The proof was cancelled.");
  application_.store().proofs().complete(order.id, proof::sign_proof(proof, signer()));
  cancel_run_if_ended(application_.store(), order.id);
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
      has_met_full_queue = has_met_full_queue || postponed.runs.empty();
      if (postponed.runs.empty()) continue;
      const std::string& run_id = postponed.runs.back().id;
      proofs.wait_for(order.id, run_id, base::dump_json(proof::runs_json(postponed.runs)));
      cancel_run_if_ended(application_.store(), order.id, run_id);
    } catch (const base::Cancelled&) {
      return false;
    }
  }
  if (has_met_full_queue) loop_.pause(2s);
  return false;
}

void ProofQueue::advance(const store::StoredProof& order) {
  const signing::Signer key = signer();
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
  application_.store().proofs().complete(order.id, proof::sign_proof(proof, key));
  if (log_ != nullptr)
    log_->write(Level::info, "proof_ended", {{"proofId", order.id}, {"verdict", base::name_of(proof.verdict)}});
}

}  // namespace proofgate::app
